chromalife_module(spread
    SOURCES orders.cpp partition.cpp process_group.cpp slab.cpp spread_engine.cpp worker.cpp
    USES chromalife_simulator)
