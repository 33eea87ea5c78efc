# The man page and the shell completions are written by a program, so a cross build goes without them.
if(WIN32 OR CMAKE_CROSSCOMPILING)
    return()
endif()

add_executable(chromalife_write_manual completions.cpp flags_page.cpp main.cpp man_page.cpp)
chromalife_options(chromalife_write_manual)
target_include_directories(chromalife_write_manual PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(chromalife_write_manual PRIVATE chromalife_cli)

set(folder ${PROJECT_BINARY_DIR}/manual)
set(files chromalife.1 flags.md chromalife.bash _chromalife chromalife.fish)
list(TRANSFORM files PREPEND ${folder}/)
add_custom_command(OUTPUT ${files} COMMAND chromalife_write_manual ${folder} DEPENDS chromalife_write_manual
    COMMENT "Writing the man page and the shell completions" VERBATIM)
add_custom_target(chromalife_manual ALL DEPENDS ${files})
