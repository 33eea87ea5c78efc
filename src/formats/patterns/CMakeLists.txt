chromalife_module(formats_patterns
    SOURCES
        apgcode.cpp
        dblife_reader.cpp
        embedded_rule.cpp
        line_kinds.cpp
        macrocell_reader.cpp
        macrocell_writer.cpp
        markup.cpp
        mcell_reader.cpp
        message.cpp
        pattern.cpp
        pattern_readers.cpp
        pattern_writers.cpp
        plaintext_reader.cpp
        rle_reader.cpp
        rule_lines.cpp
    USES chromalife_engine chromalife_formats_streams)
