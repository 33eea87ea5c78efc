if(WIN32)
    set(native files_windows.cpp NATIVE_SOURCES child_process_windows.cpp machine_windows.cpp pages_windows.cpp)
elseif(APPLE)
    set(native files_posix.cpp NATIVE_SOURCES child_process_posix.cpp machine_macos.cpp pages_posix.cpp)
else()
    set(native files_posix.cpp NATIVE_SOURCES cgroups_linux.cpp child_process_posix.cpp machine_linux.cpp pages_posix.cpp)
endif()

chromalife_module(platform SOURCES golly_folders.cpp interrupts.cpp user_folders.cpp ${native})
