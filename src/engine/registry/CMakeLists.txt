chromalife_module(engine_registry
    SOURCES engine_choice.cpp host_backends.cpp registry.cpp unbounded_worlds.cpp
    USES chromalife_engine_hashlife chromalife_engine_reference chromalife_engine_trails)
