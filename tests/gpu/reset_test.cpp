#include "gpu/intercept.hpp"
#include "simulator/engines.hpp"
#include "support/debug_context.hpp"
#include "support/worlds.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(DebugContext, "a context asks to hear of resets") {
    GLint strategy = 0;
    glGetIntegerv(GL_RESET_NOTIFICATION_STRATEGY, &strategy);
    CHECK(strategy == GL_LOSE_CONTEXT_ON_RESET);
}

TEST_CASE_METHOD(DebugContext, "a device that never answers ends the wait with an error") {
    const auto engine = make_engine(world_of("size=64"), {EngineKind::gpu}, &device());
    const Intercept<&glad_glClientWaitSync> hung([](GLsync, GLbitfield, GLuint64) { return GL_TIMEOUT_EXPIRED; });
    CHECK_THROWS_WITH(engine->finish(), mentions("stopped responding"));
}
