chromalife_module(show
    SOURCES live_frames.cpp playlist.cpp scene_list.cpp show.cpp staleness.cpp take.cpp
    USES chromalife_remote chromalife_render chromalife_window)
