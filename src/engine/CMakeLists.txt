chromalife_module(engine
    SOURCES block_sums.cpp cell_copy.cpp engine.cpp halos.cpp packed_cells.cpp streaming.cpp unbounded.cpp
    USES chromalife_world)
