chromalife_module(app SOURCES busy_loop.cpp viewer.cpp USES chromalife_opengl chromalife_panel)
