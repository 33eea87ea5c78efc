// What a browser has nothing in place of.
#include "formats/video/video_file.hpp"
#include "simulation/opengl/compute_engines.hpp"
#include "system/gl/native_context.hpp"
#include "system/platform/child_process.hpp"

namespace chromalife {
namespace {

[[noreturn]] void refuse_compute() {
    throw Error("WebGL2 has no compute shaders");
}

} // namespace

std::unique_ptr<Engine> compute::make_gpu_engine(const World& /*world*/, const EngineOptions& /*options*/,
                                                 const gl::Device& /*device*/) {
    refuse_compute();
}

std::unique_ptr<Engine> compute::make_textbook_engine(const World& /*world*/, const EngineOptions& /*options*/,
                                                      const gl::Device& /*device*/) {
    refuse_compute();
}

Footprint compute::footprint(const EngineOptions& /*options*/, const gl::Device& /*device*/) {
    refuse_compute();
}

plane::TileCells::MakePool compute::pool_maker(const World& /*world*/, const Rule& /*rule*/,
                                               const EngineOptions& /*options*/, const gl::Device& /*device*/) {
    refuse_compute();
}

std::vector<std::unique_ptr<gl::NativeContext>> gl::open_native_contexts(bool /*debug*/, std::size_t /*most*/) {
    throw Error("this browser has no WebGL2, or has it turned off");
}

std::shared_ptr<StencilVideo> io::open_video(const std::filesystem::path& file, StencilKind /*kind*/, bool /*inverts*/,
                                             Size /*world*/) {
    throw InputError(file.filename().string() +
                     " is a video, which only the desktop program takes in place of a picture");
}

struct platform::ChildProcess::Native {};

platform::ChildProcess::ChildProcess(const std::vector<std::string>& /*arguments*/, Output /*output*/) {
    throw Error("a browser runs no other program");
}

platform::ChildProcess::~ChildProcess() = default;

// NOLINTBEGIN(readability-convert-member-functions-to-static): none is ever made
bool platform::ChildProcess::write(std::string_view /*bytes*/) {
    return false;
}

platform::ChildProcess::Outcome platform::ChildProcess::finish() {
    return {};
}
// NOLINTEND(readability-convert-member-functions-to-static)

} // namespace chromalife
