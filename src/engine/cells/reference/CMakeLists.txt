chromalife_module(engine_reference SOURCES lenia_reference.cpp plain_engine.cpp reference_engine.cpp unbounded_reference.cpp
    USES chromalife_engine)
