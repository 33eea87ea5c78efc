#pragma once

#include "gl/headless_context.hpp"
#include "support/catch.hpp"

namespace chromalife::test {

/// A debug context. A test fails if there is none to be had, or if the driver complains about anything.
class Graphics {
public:
    Graphics() = default;
    Graphics(const Graphics&) = delete;
    Graphics& operator=(const Graphics&) = delete;
    ~Graphics() { CHECK(gl::take_debug_messages() == std::vector<std::string>{}); } // NOLINT(bugprone-exception-escape)

    [[nodiscard]] const gl::Device& device() const { return context_.device(); }

private:
    gl::HeadlessContext context_{true};
};

} // namespace chromalife::test
