chromalife_module(formats_video
    SOURCES codecs.cpp sound.cpp video.cpp
    USES chromalife_formats_streams chromalife_settings
    NATIVE_SOURCES camera.cpp frame_spool.cpp frame_stream.cpp video_file.cpp
    NATIVE_USES chromalife_zstd)
