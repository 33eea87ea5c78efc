chromalife_module(engine_lenia_gpu
    SOURCES step.cpp tile.cpp tile_engine.cpp tiling.cpp
    USES chromalife_engine_packed chromalife_gl)
