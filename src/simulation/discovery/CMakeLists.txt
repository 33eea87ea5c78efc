chromalife_module(discovery
    SOURCES breeding.cpp mutation.cpp search.cpp trial.cpp
    USES chromalife_engine_registry)
