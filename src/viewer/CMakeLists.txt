chromalife_module(viewer SOURCES busy_loop.cpp viewer.cpp USES chromalife_viewer_ui)
