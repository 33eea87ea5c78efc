chromalife_module(spread
    SOURCES crew.cpp orders.cpp partition.cpp slab.cpp spread_engine.cpp worker.cpp
    USES chromalife_simulator)
