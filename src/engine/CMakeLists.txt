chromalife_module(engine SOURCES engine.cpp streaming.cpp USES chromalife_world)
