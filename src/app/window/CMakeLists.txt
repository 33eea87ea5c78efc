chromalife_module(window
    SOURCES backdrop.cpp display.cpp frame_copy.cpp key_names.cpp native_window.cpp output_window.cpp window.cpp
        x11_failure.cpp
    USES chromalife_gl chromalife_editor glfw ${CMAKE_DL_LIBS})
target_compile_definitions(chromalife_window PUBLIC GLFW_INCLUDE_NONE)
# Xlib's macros would reach the other files.
set_source_files_properties(backdrop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
