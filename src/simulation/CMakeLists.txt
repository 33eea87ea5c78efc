chromalife_module(simulation
    SOURCES
        channels.cpp
        checksum.cpp
        engines.cpp
        graphics.cpp
        launch.cpp
        options.cpp
        painter.cpp
        picture.cpp
        placing.cpp
        presets.cpp
        runner.cpp
        saving.cpp
    USES chromalife_reference chromalife_cpu chromalife_gpu chromalife_render chromalife_io chromalife_xxhash)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/*.toml)
chromalife_embed(chromalife_simulation chromalife::preset_files ${presets})
