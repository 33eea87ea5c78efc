# chromalife_options(TARGET): the include paths, warnings and arithmetic that all of our code is built with.
function(chromalife_options target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
    else()
        # A fused multiply-add rounds once where the model rounds twice.
        target_compile_options(${target} PRIVATE -ffp-contract=off
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wnon-virtual-dtor
            -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers
            $<$<AND:$<CXX_COMPILER_ID:GNU>,$<BOOL:${CMAKE_UNITY_BUILD}>>:-Wno-subobject-linkage>)
        # Clang blames us for what libstdc++ 12's stable_sort calls.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
        # A project that includes ours and names no build type still wants it fast.
        target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O3>)
    endif()
    if(EMSCRIPTEN) # Indexes have 64 bits and sizes 32. A world is refused long before one could be cut short.
        target_compile_options(${target} PRIVATE -Wno-shorten-64-to-32 -Wno-c++11-narrowing -Wno-unknown-pragmas)
    endif()
    if(CHROMALIFE_WERROR)
        target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
    endif()
endfunction()

# chromalife_module(NAME SOURCES ... USES ... [NATIVE_SOURCES ...] [NATIVE_USES ...]): one folder below src/, as the static
# library chromalife_NAME. A build for the browser leaves out what is native, and src/bindings/web/host stands in.
function(chromalife_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;USES;NATIVE_SOURCES;NATIVE_USES")
    set(is_native OFF)
    if(NOT EMSCRIPTEN)
        set(is_native ON)
        list(APPEND module_SOURCES ${module_NATIVE_SOURCES})
        list(APPEND module_USES ${module_NATIVE_USES})
    endif()
    add_library(chromalife_${name} STATIC ${module_SOURCES})
    chromalife_options(chromalife_${name})
    target_link_libraries(chromalife_${name} PUBLIC ${module_USES})
    set_target_properties(chromalife_${name} PROPERTIES POSITION_INDEPENDENT_CODE ${is_native})
endfunction()
