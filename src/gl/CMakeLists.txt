chromalife_module(gl
    SOURCES device.cpp headless_context_egl.cpp program.cpp queue.cpp shader_source.cpp texture.cpp
    USES chromalife_platform chromalife_glad glm::glm fmt::fmt ${CMAKE_DL_LIBS})

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
chromalife_embed(chromalife_gl chromalife::gl::shader_files ${shaders})
