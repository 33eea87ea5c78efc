chromalife_module(check SOURCES cases.cpp check.cpp difference.cpp USES chromalife_opengl)
