chromalife_module(io_patterns
    SOURCES
        macrocell_reader.cpp
        mcell_reader.cpp
        pattern.cpp
        pattern_readers.cpp
        pattern_writers.cpp
        plaintext_reader.cpp
        rle_reader.cpp
    USES chromalife_engine chromalife_io_streams)
