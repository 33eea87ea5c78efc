chromalife_module(show
    SOURCES crossfade.cpp export.cpp frame_output.cpp live_pulses.cpp live_video.cpp playlist.cpp scene_list.cpp senses.cpp
        show.cpp staleness.cpp take.cpp
    USES chromalife_remote chromalife_render chromalife_window)
