chromalife_module(engine_plane
    SOURCES atlas_stepper.cpp cpu_pool.cpp cpu_stepper.cpp page.cpp plane_engine.cpp engine_race.cpp sparse_cells.cpp tile_cells.cpp
    USES chromalife_engine_cpu)
