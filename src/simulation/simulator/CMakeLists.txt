chromalife_module(simulator
    SOURCES
        bookmark.cpp
        bookmarks.cpp
        channels.cpp
        checksum.cpp
        copy_world.cpp
        editing.cpp
        engine_choice.cpp
        engines.cpp
        going_back.cpp
        history_point.cpp
        lenia_engines.cpp
        options.cpp
        pictures.cpp
        restarting.cpp
        saving.cpp
        simulator.cpp
        stride_runner.cpp
        time.cpp
        unbounded_engines.cpp
        world_merger.cpp
    USES chromalife_scene chromalife_render chromalife_engine_reference chromalife_engine_cpu chromalife_engine_gpu
        chromalife_engine_hashlife chromalife_engine_trails chromalife_engine_lenia_cpu chromalife_engine_lenia_gpu
        chromalife_xxhash)
