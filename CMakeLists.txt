cmake_minimum_required(VERSION 3.22)
project(chromalife VERSION 0.3.0 DESCRIPTION "Conway's Life in color, on the GPU" LANGUAGES C CXX)

include(CMakeDependentOption)
include(GNUInstallDirs)

option(CHROMALIFE_PROGRAM "Build the program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(CHROMALIFE_INSTALL "Add the rules for installing" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(CHROMALIFE_TESTS "Build the tests" ON "CHROMALIFE_PROGRAM;PROJECT_IS_TOP_LEVEL;UNIX" OFF)
cmake_dependent_option(CHROMALIFE_MPI "Build chromalife-mpi where MPI is found" ON "CHROMALIFE_PROGRAM;UNIX" OFF)
option(CHROMALIFE_PYTHON "Build the Python package, in python/ of the build folder" OFF)
option(CHROMALIFE_FUZZ "Link the fuzz targets with libFuzzer; scripts/fuzz sets this" OFF)
option(CHROMALIFE_WERROR "Treat the compiler's warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# A unity build takes half the time, most of which goes into the standard headers.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 32)

include(cmake/module.cmake)
include(cmake/embed.cmake)
include(third_party/dependencies.cmake)

set(folders core/base core/programs core/rules core/world core/settings system/platform system/gl
    engine engine/cells/packed engine/cells/reference engine/cells/cpu engine/cells/gpu engine/cells/hashlife
    engine/cells/lenia_cpu engine/cells/lenia_gpu engine/plane engine/trails engine/registry render/plain render
    formats/streams formats/patterns formats/images formats/video formats
    simulation/scene simulation/simulator simulation/opengl simulation/objects simulation/analysis bindings/cpp)
if(CHROMALIFE_PROGRAM)
    list(APPEND folders simulation/discovery simulation/film simulation/spread
        app/editor app/explore app/remote app/window app/show app/panel app cli/bench cli/check cli)
endif()
if(CHROMALIFE_MPI AND MPI_CXX_FOUND)
    list(APPEND folders cli/mpi)
endif()
if(CHROMALIFE_PYTHON)
    list(APPEND folders bindings/python)
endif()
foreach(folder IN LISTS folders)
    add_subdirectory(src/${folder})
endforeach()
if(CHROMALIFE_PROGRAM)
    # No world spends its time in these, and optimizing them fully would only draw out the first build.
    foreach(module IN ITEMS cli check editor explore remote app show panel)
        target_compile_options(chromalife_${module} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
    endforeach()
    add_subdirectory(tools/find)
    add_subdirectory(tools/manual)
    add_subdirectory(tools/targets)
endif()

if(CHROMALIFE_INSTALL)
    add_subdirectory(packaging)
endif()
if(CHROMALIFE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
