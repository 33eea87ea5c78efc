chromalife_module(viewer SOURCES viewer.cpp USES chromalife_viewer_ui)
