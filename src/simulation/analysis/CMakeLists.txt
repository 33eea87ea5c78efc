chromalife_module(analysis
    SOURCES
        canonical_code.cpp
        cycle_finder.cpp
        identify.cpp
        recording.cpp
        scout.cpp
        specimen.cpp
        stability.cpp
        tree_digest.cpp
    USES chromalife_simulator chromalife_xxhash)
