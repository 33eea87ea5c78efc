chromalife_module(scene
    SOURCES enlarged_pattern.cpp first_cells.cpp load.cpp merge.cpp place.cpp plane_choice.cpp presets.cpp
        request.cpp scene.cpp scripting.cpp soup_shaping.cpp stencil_fitting.cpp unmarking.cpp view_scripting.cpp
    USES chromalife_formats)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/*.toml)
chromalife_embed(chromalife_scene chromalife::preset_files ${presets})
