#pragma once

#include "core/world/support.hpp"
#include "support/catch.hpp"
#include "system/gl/headless_context.hpp"

namespace chromalife::test {

/// A debug context. A test fails if there is none to be had, or if the driver complains about anything.
class DebugContext {
public:
    DebugContext() = default;
    DebugContext(const DebugContext&) = delete;
    DebugContext& operator=(const DebugContext&) = delete;
    ~DebugContext() { // NOLINT(bugprone-exception-escape): Catch2 records this failure without throwing
        for (const std::string& message : gl::take_debug_messages()) {
            FAIL_CHECK(message);
        }
    }

    [[nodiscard]] const gl::Device& device() const { return context_.device(); }
    /// Whether this is the run on zink or on OpenGL 3.3, which need not repeat what involves no driver.
    [[nodiscard]] bool is_second_driver() const { return device().name.starts_with("zink") || !device().has_compute; }
    /// Without compute shaders, the gpu engine refuses some families.
    [[nodiscard]] bool gpu_runs(const World& world) const {
        return device().has_compute || suits(world, Way::fragment_shaders);
    }

private:
    gl::HeadlessContext context_{{.debug = true}};
};

} // namespace chromalife::test
