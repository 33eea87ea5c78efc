#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/simulator/saving.hpp"
#include "support/debug_context.hpp"
#include "support/shell.hpp"
#include "support/worlds.hpp"
#include "system/gl/intercept.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(DebugContext, "a context asks to hear of resets") {
    GLint strategy = 0;
    glGetIntegerv(GL_RESET_NOTIFICATION_STRATEGY, &strategy);
    CHECK(strategy == GL_LOSE_CONTEXT_ON_RESET);
}

TEST_CASE_METHOD(DebugContext, "a device that never answers ends the wait with an error") {
    const auto engine = make_engine(world_of("size=64"), {EngineKind::gpu}, &device());
    const gl::Intercept<&glad_glClientWaitSync> hung([](GLsync, GLbitfield, GLuint64) { return GL_TIMEOUT_EXPIRED; });
    CHECK_THROWS_WITH(engine->finish(), mentions("stopped responding"));
}

TEST_CASE_METHOD(DebugContext, "after a reset no checkpoint is replaced, however often saving is tried") {
    const Shell folder;
    OpenGlBackends context(device());
    Simulator simulator(settings_of("size=64"), {EngineKind::gpu}, context);
    save_checkpoint(simulator, folder.path("world.clife"));
    const std::string saved = folder.read("world.clife");
    simulator.advance(3);

    // As GL_KHR_robustness has it: the status tells once, and from then on each command raises an error.
    bool has_told = false;
    const gl::Intercept<&glad_glGetGraphicsResetStatus> status(
        [&] { return std::exchange(has_told, true) ? GL_NO_ERROR : GL_INNOCENT_CONTEXT_RESET; });
    const gl::Intercept<&glad_glGetError> errors([&] { return has_told ? GL_CONTEXT_LOST : GL_NO_ERROR; });
    for (int attempt = 0; attempt < 2; ++attempt) {
        CHECK_THROWS_WITH(save_checkpoint(simulator, folder.path("world.clife")), mentions("was reset"));
        CHECK(folder.read("world.clife") == saved);
        CHECK(folder.run("ls -A") == "world.clife\n");
    }
}
