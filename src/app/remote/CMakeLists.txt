chromalife_module(remote
    SOURCES bindings.cpp mailbox.cpp midi_input.cpp osc.cpp osc_pattern.cpp remote_control.cpp sound_input.cpp
    USES chromalife_editor chromalife_asio chromalife_lo chromalife_rtaudio chromalife_rtmidi
        $<$<PLATFORM_ID:Linux>:asound> $<$<BOOL:${WIN32}>:ws2_32>)
