chromalife_module(objects
    SOURCES canonical_code.cpp cells.cpp cores.cpp flight.cpp grouping.cpp names.cpp orbit.cpp splitting.cpp stepper.cpp
    USES chromalife_engine_reference chromalife_formats_patterns)
