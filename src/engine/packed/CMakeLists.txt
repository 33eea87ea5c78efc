chromalife_module(engine_packed SOURCES packed_cells.cpp packed_engine.cpp plan.cpp USES chromalife_engine)
