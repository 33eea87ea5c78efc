#pragma once

#include "bindings/web/json.hpp"
#include "simulation/opengl/opengl_backends.hpp"

/// `chromalife check` and a short benchmark, a piece at a time so that the page can show progress.
namespace chromalife::web {

/// The commands of the cases that the device, which may be null, is meant to run.
[[nodiscard]] Json list_cases(const gl::Device* device);
/// What went wrong in one of those; empty if nothing.
[[nodiscard]] std::string run_case(std::size_t number, const gl::Device* device);
/// The same for one small world, which takes no time that anyone would notice.
[[nodiscard]] std::string quick_fault(const gl::Device& device);

/// The generations a second of a soup of Life, of whose cells none sleeps.
[[nodiscard]] double measure_speed(const Json& arguments, Backends& backends);

} // namespace chromalife::web
