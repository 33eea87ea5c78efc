chromalife_module(panel
    SOURCES
        busy_note.cpp
        dialogs.cpp
        census_list.cpp
        edit_tab.cpp
        form.cpp
        interface.cpp
        live_tab.cpp
        look_tabs.cpp
        minimap.cpp
        overlays.cpp
        panel.cpp
        population_graph.cpp
        program_editor.cpp
        rule_controls.cpp
        rule_tab.cpp
        scenes_tab.cpp
        senses_controls.cpp
        setting_widgets.cpp
        theme.cpp
        thumbnail.cpp
        tool_marks.cpp
    USES chromalife_show chromalife_explore chromalife_imgui)

# The browser of presets shows the manual's pictures.
file(GLOB pictures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/images/gallery/*.jpg)
chromalife_embed(chromalife_panel chromalife::viewer::gallery_files ${pictures})
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/chromalife__viewer__gallery_files.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON)
