find_package(Catch2 REQUIRED)

add_library(chromalife_test_support STATIC support/catch_main.cpp support/random_rules.cpp support/worlds.cpp)
chromalife_options(chromalife_test_support)
target_include_directories(chromalife_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(chromalife_test_support PUBLIC chromalife_reference
    $<IF:$<VERSION_LESS:${Catch2_VERSION},3>,Catch2::Catch2,Catch2::Catch2WithMain>)

# Tests spend their time in the modules, so optimizing them only slows the build.
set(unoptimized $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
set_source_files_properties(support/catch_main.cpp PROPERTIES COMPILE_OPTIONS "${unoptimized}")

# chromalife_test(NAME SOURCES ... USES ...): the Catch2 program NAME_tests, run by CTest as NAME.
function(chromalife_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;USES")
    add_executable(${name}_tests ${test_SOURCES})
    chromalife_options(${name}_tests)
    target_compile_options(${name}_tests PRIVATE ${unoptimized})
    target_link_libraries(${name}_tests PRIVATE chromalife_test_support ${test_USES})
    add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
