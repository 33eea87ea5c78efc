chromalife_module(render SOURCES canvas.cpp flat_view.cpp volume_view.cpp USES chromalife_model chromalife_gl)
