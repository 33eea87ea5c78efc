chromalife_module(formats_video
    SOURCES codecs.cpp sound.cpp video.cpp
    USES chromalife_formats_streams chromalife_settings
    NATIVE_SOURCES frame_spool.cpp
    NATIVE_USES chromalife_zstd)
