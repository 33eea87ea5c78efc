chromalife_module(viewer SOURCES playlist.cpp viewer.cpp USES chromalife_viewer_ui)
