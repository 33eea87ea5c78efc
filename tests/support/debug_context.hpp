#pragma once

#include "gl/headless_context.hpp"
#include "support/catch.hpp"

namespace chromalife::test {

/// A debug context. A test fails if there is none to be had, or if the driver complains about anything.
class DebugContext {
public:
    DebugContext() = default;
    DebugContext(const DebugContext&) = delete;
    DebugContext& operator=(const DebugContext&) = delete;
    ~DebugContext() {
        CHECK(gl::take_debug_messages() == std::vector<std::string>{});
    } // NOLINT(bugprone-exception-escape)

    [[nodiscard]] const gl::Device& device() const { return context_.device(); }

private:
    gl::HeadlessContext context_{true};
};

} // namespace chromalife::test
