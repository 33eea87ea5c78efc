chromalife_module(engine_gpu
    SOURCES
        cell_store.cpp
        gpu_engine.cpp
        near_step.cpp
        rule_code.cpp
        shaders.cpp
        step.cpp
        textbook_engine.cpp
        trail_store.cpp
        wide_step.cpp
    USES chromalife_engine_packed chromalife_gl)
