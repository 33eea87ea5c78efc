chromalife_module(engine SOURCES block_sums.cpp engine.cpp streaming.cpp unbounded.cpp USES chromalife_world)
