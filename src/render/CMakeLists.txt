chromalife_module(render
    SOURCES canvas.cpp contrast_stretch.cpp finisher.cpp flat_view.cpp highlight.cpp painter.cpp picture.cpp
        plain_rows.cpp smooth_view.cpp state_colors.cpp volume_view.cpp
    USES chromalife_settings chromalife_engine chromalife_gl)
