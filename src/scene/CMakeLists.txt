chromalife_module(scene SOURCES placing.cpp presets.cpp USES chromalife_io)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/*.toml)
chromalife_embed(chromalife_scene chromalife::preset_files ${presets})
