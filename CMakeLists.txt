cmake_minimum_required(VERSION 3.22)
project(chromalife VERSION 0.1.0 DESCRIPTION "Conway's Life in color, on the GPU" LANGUAGES C CXX)

option(CHROMALIFE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CHROMALIFE_FUZZ "Link the fuzz targets with libFuzzer; scripts/fuzz sets this" OFF)
option(CHROMALIFE_WERROR "Treat the compiler's warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 14)

include(cmake/module.cmake)
include(cmake/embed.cmake)
include(third_party/dependencies.cmake)

foreach(module IN ITEMS platform model reference cpu gl gpu render io simulation viewer bench cli targets)
    add_subdirectory(src/${module})
endforeach()

if(CHROMALIFE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
