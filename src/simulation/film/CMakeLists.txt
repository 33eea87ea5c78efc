chromalife_module(film
    SOURCES framer.cpp loop_join.cpp projector.cpp schedule.cpp
    USES chromalife_simulator)
