if(WIN32)
    set(native native_context_wgl.cpp NATIVE_USES opengl32 gdi32)
elseif(APPLE)
    set(native native_context_cgl.cpp)
else()
    set(native native_context_egl.cpp NATIVE_USES ${CMAKE_DL_LIBS})
endif()

chromalife_module(gl
    SOURCES device.cpp device_clock.cpp drivers.cpp errors.cpp fence.cpp headless_context.cpp lazy_context.cpp ledger.cpp
        program.cpp queue.cpp readback.cpp shader_source.cpp texture.cpp uniforms.cpp
    USES chromalife_base chromalife_platform chromalife_glad glm::glm
    NATIVE_SOURCES ${native})
# windows.h defines macros with common names, and only the tests and the targets link the ledger.
set_source_files_properties(native_context_wgl.cpp ledger.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A shader goes by its file's name alone, so names must differ across the folders.
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*/*)
if(EMSCRIPTEN)
    list(FILTER shaders EXCLUDE REGEX "\\.comp$")
endif()
chromalife_embed(chromalife_gl chromalife::gl::shader_files ${shaders})
