chromalife_module(base SOURCES geometry.cpp text.cpp USES fmt::fmt)
