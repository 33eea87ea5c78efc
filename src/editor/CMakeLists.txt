chromalife_module(editor
    SOURCES
        controller.cpp
        editor.cpp
        history.cpp
        navigation.cpp
        pacer.cpp
        player.cpp
        recorder.cpp
        shortcuts.cpp
        stamp.cpp
        studio.cpp
    USES chromalife_simulator)
