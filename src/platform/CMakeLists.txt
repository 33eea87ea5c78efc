chromalife_module(platform SOURCES child_process_posix.cpp files_posix.cpp interrupts.cpp machine_linux.cpp)
