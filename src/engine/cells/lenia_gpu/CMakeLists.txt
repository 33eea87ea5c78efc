chromalife_module(engine_lenia_gpu
    SOURCES margins.cpp program_step.cpp step.cpp tile.cpp tile_engine.cpp tiling.cpp
    USES chromalife_engine_gpu)
