if(WIN32)
    set(native child_process_windows.cpp files_windows.cpp machine_windows.cpp pages_windows.cpp)
elseif(APPLE)
    set(native child_process_posix.cpp files_posix.cpp machine_macos.cpp pages_posix.cpp)
else()
    set(native cgroups_linux.cpp child_process_posix.cpp files_posix.cpp machine_linux.cpp pages_posix.cpp)
endif()

chromalife_module(platform SOURCES golly_folders.cpp interrupts.cpp user_folders.cpp ${native})
