chromalife_module(remote
    SOURCES bindings.cpp mailbox.cpp midi_input.cpp osc.cpp remote_control.cpp
    USES chromalife_editor chromalife_asio chromalife_lo chromalife_rtmidi $<$<BOOL:${WIN32}>:ws2_32>)
