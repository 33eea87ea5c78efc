#include "system/gl/ledger.hpp"

#include "system/gl/intercept.hpp"

namespace chromalife::gl {

template <auto*... functions>
void Ledger::count_as(int Costs::* kind) {
    const auto counting = [=, this](auto driver) {
        return [=, this](auto... arguments) {
            ++(costs_.*kind);
            return driver(arguments...);
        };
    };
    (intercepts_.push_back(std::make_shared<Intercept<functions>>(counting(*functions))), ...);
}

Ledger::Ledger() {
    count_as<&glad_glFinish>(&Costs::waits);
    intercepts_.push_back(std::make_shared<Intercept<&glad_glClientWaitSync>>(
        [this, driver = glClientWaitSync, awaited = std::make_shared<GLsync>()](GLsync fence, GLbitfield flags,
                                                                                GLuint64 timeout) {
            const GLenum status = driver(fence, flags, timeout);
            // A timeout of 0 only polls. A wait that times out and is taken up again counts once.
            if (timeout > 0) {
                costs_.waits += fence != *awaited ? 1 : 0;
                *awaited = status == GL_TIMEOUT_EXPIRED ? fence : nullptr;
            }
            return status;
        }));
    count_as<&glad_glReadPixels, &glad_glGetTexImage, &glad_glGetBufferSubData, &glad_glMapBufferRange>(&Costs::reads);
    count_as<&glad_glGenTextures, &glad_glTexImage2D, &glad_glGenBuffers, &glad_glBufferData, &glad_glGenFramebuffers,
             &glad_glRenderbufferStorage, &glad_glGenVertexArrays, &glad_glGenQueries, &glad_glCreateProgram>(
        &Costs::new_objects);
    count_as<&glad_glMemoryBarrier>(&Costs::barriers);
}

Costs Ledger::take() {
    return std::exchange(costs_, {});
}

} // namespace chromalife::gl
