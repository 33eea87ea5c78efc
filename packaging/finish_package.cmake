# CPack runs this on the staged files of each package.
set(root ${CPACK_TEMPORARY_INSTALL_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
set(doc_dir ${root}/share/doc/chromalife)

function(add_copyright package)
    if(EXISTS /usr/share/doc/${package}/copyright)
        file(COPY_FILE /usr/share/doc/${package}/copyright ${doc_dir}/third_party/${package}.copyright)
    endif()
endfunction()

# These libraries are compiled into ours, and their licenses ask to go along.
foreach(package IN ITEMS libcli11-dev libfast-float-dev libfmt-dev libglm-dev libhwy-dev libimgui-dev libtomlplusplus-dev
                         libasio-dev libutfcpp-dev nlohmann-json3-dev python3-glad)
    add_copyright(${package})
endforeach()

if(CPACK_GENERATOR STREQUAL TGZ AND CPACK_CHROMALIFE_SYSTEM STREQUAL Linux)
    include(${CMAKE_CURRENT_LIST_DIR}/bundle_libraries.cmake)
endif()

# Debian's own conventions.
if(CPACK_GENERATOR STREQUAL DEB)
    file(COPY_FILE ${doc_dir}/LICENSE ${doc_dir}/copyright)
    file(RENAME ${root}/share/zsh/site-functions ${root}/share/zsh/vendor-completions)
    execute_process(COMMAND gzip -9n ${root}/share/man/man1/chromalife.1 COMMAND_ERROR_IS_FATAL ANY)
endif()
