include(CMakePackageConfigHelpers)

# The library is shared and hides all that it uses, so its exported target is the whole package.
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/chromalife)
install(TARGETS chromalife EXPORT chromalife)
install(EXPORT chromalife NAMESPACE chromalife:: FILE chromalifeConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(chromalifeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/chromalifeConfigVersion.cmake DESTINATION ${package_dir})
install(DIRECTORY ../include/chromalife TYPE INCLUDE)

set(data_dir ${CMAKE_INSTALL_DATADIR})
set(doc_dir ${data_dir}/doc/chromalife)
install(FILES ../LICENSE DESTINATION ${doc_dir})

if(NOT CHROMALIFE_PROGRAM)
    return()
endif()

install(TARGETS chromalife_program)
if(TARGET chromalife_mpi) # Only on request, and so in no package: it must be built against the cluster's own MPI.
    install(TARGETS chromalife_mpi COMPONENT mpi EXCLUDE_FROM_ALL)
endif()
# Laid out as in the repository, so that the manual's links hold.
install(FILES ../README.md DESTINATION ${doc_dir})
install(FILES ../third_party/README.md DESTINATION ${doc_dir}/third_party)
install(FILES ../tools/targets/README.md DESTINATION ${doc_dir}/tools/targets)
install(DIRECTORY ../docs ../presets DESTINATION ${doc_dir})

# For -o piece.html, if scripts/web has built it.
install(FILES ${PROJECT_BINARY_DIR}/web/player.html DESTINATION ${data_dir}/chromalife OPTIONAL)

if(TARGET chromalife_manual)
    set(manual ${PROJECT_BINARY_DIR}/manual)
    install(FILES ${manual}/chromalife.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${manual}/chromalife.bash DESTINATION ${data_dir}/bash-completion/completions RENAME chromalife)
    install(FILES ${manual}/_chromalife DESTINATION ${data_dir}/zsh/site-functions)
    install(FILES ${manual}/chromalife.fish DESTINATION ${data_dir}/fish/vendor_completions.d)
endif()
if(UNIX AND NOT APPLE)
    install(FILES chromalife.desktop DESTINATION ${data_dir}/applications)
    install(FILES screensaver.desktop DESTINATION ${data_dir}/applications/screensavers RENAME chromalife.desktop)
    install(FILES xscreensaver.xml DESTINATION ${data_dir}/xscreensaver/config RENAME chromalife.xml)
    install(FILES chromalife.svg DESTINATION ${data_dir}/icons/hicolor/scalable/apps)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(cpack.cmake)
endif()
