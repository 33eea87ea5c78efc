# chromalife_embed(TARGET FUNCTION FILE...): compiles text files, and JPEG pictures, into TARGET, as the definition of
#     std::span<const chromalife::EmbeddedFile> FUNCTION();
# The build runs this same file as a script to write that source.
if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(chromalife_embed target function)
        string(MAKE_C_IDENTIFIER ${function} stem)
        set(output ${CMAKE_CURRENT_BINARY_DIR}/${stem}.cpp)
        add_custom_command(OUTPUT ${output}
            COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DOUTPUT=${output} "-DFILES=${ARGN}"
                    -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            COMMENT "Embedding ${function}" VERBATIM)
        set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-Wno-overlength-strings>)
        target_sources(${target} PRIVATE ${output})
    endfunction()
    return()
endif()

string(REGEX MATCH "^(.*)::([^:]+)$" _ ${FUNCTION})
set(source "#include \"system/platform/embedded_file.hpp\"\n\nnamespace ${CMAKE_MATCH_1} {\n")
string(APPEND source "std::span<const EmbeddedFile> ${CMAKE_MATCH_2}() {\n    static constexpr EmbeddedFile files[] = {\n")
foreach(path IN LISTS FILES)
    get_filename_component(name ${path} NAME)
    if(name MATCHES "\\.jpg$")
        file(SIZE ${path} size)
        file(READ ${path} digits HEX)
        # In short pieces, which MSVC needs.
        string(REPEAT "." 200 piece)
        string(REGEX REPLACE "(${piece})" "\\1\"\n\"" digits ${digits})
        string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" text ${digits})
        string(APPEND source "{\"${name}\", {\"${text}\", ${size}}},\n")
    else()
        file(READ ${path} text)
        string(APPEND source "{\"${name}\", R\"embedded(${text})embedded\"},\n")
    endif()
endforeach()
string(APPEND source "    };\n    return files;\n}\n}\n")
file(WRITE ${OUTPUT} "${source}")
