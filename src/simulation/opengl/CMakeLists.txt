chromalife_module(opengl
    SOURCES opengl_backends.cpp
    USES chromalife_simulator chromalife_render chromalife_engine_fragment
    NATIVE_SOURCES compute_engines.cpp
    NATIVE_USES chromalife_engine_gpu chromalife_engine_lenia_gpu)
