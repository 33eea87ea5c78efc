chromalife_test(conformance
    SOURCES contenders.cpp life_test.cpp rules_test.cpp tiles_test.cpp volume_test.cpp
    USES chromalife_simulation)
