chromalife_module(base SOURCES geometry.cpp text.cpp USES FastFloat::fast_float fmt::fmt)
