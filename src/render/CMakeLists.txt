chromalife_module(render
    SOURCES canvas.cpp contrast_stretch.cpp finisher.cpp flat_view.cpp painted_picture.cpp painter.cpp smooth_view.cpp
        volume_view.cpp
    USES chromalife_render_plain chromalife_gl)
