chromalife_module(cli
    SOURCES
        arguments.cpp
        bench_command.cpp
        check_command.cpp
        console.cpp
        exit_status.cpp
        film_options.cpp
        identify_command.cpp
        info_command.cpp
        until_stable.cpp
        output_names.cpp
        outputs.cpp
        parser.cpp
        picture_outputs.cpp
        piece_output.cpp
        presets_command.cpp
        run_command.cpp
        run_summary.cpp
        sources.cpp
        usage.cpp
        window_command.cpp
    USES chromalife_analysis chromalife_bench chromalife_check chromalife_film chromalife_app CLI11::CLI11
        nlohmann_json::nlohmann_json)
target_compile_definitions(chromalife_cli PUBLIC CHROMALIFE_VERSION="${PROJECT_VERSION}")

add_executable(chromalife_program main.cpp)
if(WIN32)
    # A target of its own, since MinGW's resource compiler chokes on the program's definitions.
    add_library(chromalife_manifest OBJECT windows/program.rc)
    target_sources(chromalife_program PRIVATE windows/prefer_discrete_gpu.cpp $<TARGET_OBJECTS:chromalife_manifest>)
    target_link_options(chromalife_program PRIVATE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
endif()
chromalife_options(chromalife_program)
target_link_libraries(chromalife_program PRIVATE chromalife_cli)
set_target_properties(chromalife_program PROPERTIES OUTPUT_NAME chromalife RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
