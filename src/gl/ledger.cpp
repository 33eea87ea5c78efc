#include "gl/ledger.hpp"

#include "gl/intercept.hpp"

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
        [this, driver = glClientWaitSync](GLsync fence, GLbitfield flags, GLuint64 timeout) {
            costs_.waits += timeout > 0 ? 1 : 0; // Without a timeout it only asks.
            return driver(fence, flags, timeout);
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
