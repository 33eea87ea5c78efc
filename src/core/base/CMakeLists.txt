chromalife_module(base SOURCES geometry.cpp text.cpp typed.cpp USES FastFloat::fast_float fmt::fmt)
