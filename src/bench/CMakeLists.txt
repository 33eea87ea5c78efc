chromalife_module(bench
    SOURCES bandwidth.cpp benchmark.cpp plot.cpp report.cpp workload.cpp
    USES chromalife_simulation nlohmann_json::nlohmann_json)

add_executable(chromalife-targets targets.cpp)
chromalife_options(chromalife-targets)
target_link_libraries(chromalife-targets PRIVATE chromalife_bench)
set_target_properties(chromalife-targets PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
