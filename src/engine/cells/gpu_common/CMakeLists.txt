chromalife_module(engine_gpu_common SOURCES macros.cpp program_code.cpp rule_code.cpp
    USES chromalife_engine_packed chromalife_gl)
