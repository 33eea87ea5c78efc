chromalife_module(engine_packed
    SOURCES leaper.cpp packed_engine.cpp plan.cpp tree_circuit.cpp wide_plan.cpp
    USES chromalife_engine)
