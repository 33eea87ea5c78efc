chromalife_module(viewer
    SOURCES
        controller.cpp
        display.cpp
        editor.cpp
        history.cpp
        interface.cpp
        key_names.cpp
        minimap.cpp
        navigation.cpp
        overlays.cpp
        pacer.cpp
        panel.cpp
        player.cpp
        playlist.cpp
        population_graph.cpp
        recorder.cpp
        setting_widgets.cpp
        shortcuts.cpp
        stamp.cpp
        studio.cpp
        theme.cpp
        viewer.cpp
        window.cpp
    USES chromalife_simulation chromalife_imgui glfw)
target_compile_definitions(chromalife_viewer PRIVATE GLFW_INCLUDE_NONE)
