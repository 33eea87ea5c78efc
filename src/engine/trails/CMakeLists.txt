chromalife_module(engine_trails
    SOURCES all_trails_engine.cpp full_history.cpp history.cpp in_view_engine.cpp patch.cpp patch_cache.cpp patched_engine.cpp
        plane_in_view_engine.cpp rebuild.cpp rerun.cpp
    USES chromalife_engine_cpu chromalife_engine_plane)
