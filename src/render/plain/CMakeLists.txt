chromalife_module(render_plain SOURCES highlight.cpp picture.cpp plain_rows.cpp state_colors.cpp
    USES chromalife_settings chromalife_engine)
