chromalife_module(engine_trails
    SOURCES all_trails.cpp bit_part.cpp composed_engine.cpp excerpt_cells.cpp full_history.cpp history.cpp inset.cpp
        level_part.cpp patch.cpp patch_cache.cpp patch_store.cpp plane_history.cpp rebuild.cpp rerun.cpp view_trails.cpp
    USES chromalife_engine_cpu chromalife_engine_lenia_cpu chromalife_engine_plane)
