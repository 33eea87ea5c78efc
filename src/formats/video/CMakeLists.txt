chromalife_module(formats_video
    SOURCES codecs.cpp frame_spool.cpp sound.cpp video.cpp
    USES chromalife_formats_streams chromalife_settings chromalife_zstd)
