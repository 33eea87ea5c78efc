chromalife_module(editor
    SOURCES
        autosave.cpp
        controller.cpp
        edit_session.cpp
        follower.cpp
        fullscreen.cpp
        history.cpp
        navigator.cpp
        pacer.cpp
        player.cpp
        preset_shelf.cpp
        recorder.cpp
        selection.cpp
        shortcuts.cpp
        stamp.cpp
        toolbox.cpp
    USES chromalife_analysis chromalife_discovery chromalife_simulator)
