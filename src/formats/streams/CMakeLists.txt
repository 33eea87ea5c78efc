chromalife_module(formats_streams
    SOURCES input.cpp output_file.cpp text_file.cpp write_queue.cpp
    USES chromalife_base chromalife_platform chromalife_utf8cpp
    NATIVE_SOURCES gzip.cpp
    NATIVE_USES ZLIB::ZLIB)
