chromalife_module(window
    SOURCES display.cpp frame_copy.cpp key_names.cpp native_window.cpp output_window.cpp window.cpp x11_failure.cpp
    USES chromalife_gl chromalife_editor glfw ${CMAKE_DL_LIBS})
target_compile_definitions(chromalife_window PUBLIC GLFW_INCLUDE_NONE)
