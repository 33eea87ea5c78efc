chromalife_module(simulator
    SOURCES channels.cpp checksum.cpp engines.cpp launch.cpp options.cpp runner.cpp saving.cpp
    USES chromalife_scene chromalife_render chromalife_engine_reference chromalife_engine_cpu chromalife_engine_gpu
        chromalife_xxhash)
