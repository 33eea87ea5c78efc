chromalife_module(editor
    SOURCES
        controller.cpp
        drawings.cpp
        edit_session.cpp
        follower.cpp
        navigator.cpp
        pacer.cpp
        player.cpp
        preset_shelf.cpp
        recorder.cpp
        rewinder.cpp
        selection.cpp
        shortcuts.cpp
        stamp.cpp
        toolbox.cpp
        undo_history.cpp
    USES chromalife_analysis chromalife_discovery chromalife_simulator)
