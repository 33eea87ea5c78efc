chromalife_module(bench
    SOURCES bandwidth.cpp benchmark.cpp headline.cpp json.cpp plot.cpp real_time.cpp report.cpp workload.cpp
    USES chromalife_opengl nlohmann_json::nlohmann_json)
target_compile_definitions(chromalife_bench PRIVATE CHROMALIFE_VERSION="${PROJECT_VERSION}")
