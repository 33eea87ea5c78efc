# Makes the staged files under ${root} run on any newer Linux, by adding the libraries that they need.
find_program(patchelf patchelf)
if(NOT patchelf)
    message(WARNING "Without patchelf, the .tar.gz needs the libraries of the system that built it")
    return()
endif()

# Every system has these, and a newer one's drivers need its own.
set(always_there "^(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+))\\.so")
# A process has one copy of a library, and drivers of graphics or sound use these too. So ours serve only where the system
# has none.
set(shared_with_drivers "^lib(EGL|GLdispatch|X11|X11-xcb|Xau|Xdmcp|xcb|bsd|md|z|zstd|lzma|gomp|pulse.*|dbus-1|systemd)\\.so")
set(system_folders /usr/lib/${CPACK_CHROMALIFE_ARCHITECTURE} /usr/lib64 /usr/lib)

set(own ${root}/lib/chromalife)
set(spare ${own}/spare)
set(program ${root}/bin/chromalife)
file(GLOB library ${root}/${CPACK_CHROMALIFE_LIBDIR}/libchromalife.so.*.*)

# EGL's loader is opened at run time, and a rented machine often has the driver without it.
find_library(egl libEGL.so.1 PATHS ${system_folders} REQUIRED)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} LIBRARIES ${library} ${egl}
    RESOLVED_DEPENDENCIES_VAR needed PRE_EXCLUDE_REGEXES ${always_there})

file(MAKE_DIRECTORY ${spare})
set(files ${program} ${library})
foreach(path IN LISTS needed egl)
    cmake_path(GET path FILENAME name)
    if(name MATCHES "${shared_with_drivers}")
        set(copy ${spare}/${name})
    else()
        set(copy ${own}/${name})
    endif()
    file(REAL_PATH ${path} path)
    file(COPY_FILE ${path} ${copy})
    list(APPEND files ${copy})

    cmake_path(GET path FILENAME name)
    execute_process(COMMAND dpkg-query --search */${name} OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" package "${owner}")
    add_copyright("${package}")
endforeach()

foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH folder)
    file(RELATIVE_PATH way ${folder} ${own})
    string(JOIN ":" search_path "$ORIGIN/${way}" ${system_folders} "$ORIGIN/${way}/spare")
    string(REPLACE "//" "/" search_path "${search_path}")
    execute_process(COMMAND ${patchelf} --set-rpath ${search_path} ${file} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
