chromalife_module(analysis
    SOURCES
        census.cpp
        cycle_finder.cpp
        identify.cpp
        identity.cpp
        recording.cpp
        scout.cpp
        settling.cpp
        specimen.cpp
        stability.cpp
        tree_digest.cpp
    USES chromalife_objects chromalife_simulator chromalife_xxhash)
