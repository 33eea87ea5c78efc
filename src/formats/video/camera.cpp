#include "formats/video/camera.hpp"

#include "core/base/text.hpp"
#include "formats/video/frame_stream.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <fstream>

namespace chromalife::io {
namespace {

FfmpegArguments camera_input(const std::string& name) {
#if defined(__APPLE__)
    return {"-f", "avfoundation", "-framerate", "30", "-i", name.empty() ? "default" : name};
#elif defined(_WIN32)
    if (name.empty()) {
        throw InputError("give camera:NAME; 'ffmpeg -list_devices true -f dshow -i dummy' lists the names");
    }
    return {"-f", "dshow", "-i", "video=" + name};
#else
    const bool is_number = !name.empty() && name.find_first_not_of("0123456789") == std::string::npos;
    if (const std::filesystem::path device = is_number ? "/dev/video" + name : name; device.is_absolute()) {
        if (std::error_code ignored; exists(device, ignored)) {
            return {"-f", "v4l2", "-i", device.string()};
        }
    }
    std::vector<std::string> others;
    for (const auto& [its_name, device] : list_cameras()) {
        if (!is_number && lowercase(its_name).find(lowercase(name)) != std::string::npos) {
            return {"-f", "v4l2", "-i", device};
        }
        others.push_back(in_quotes(its_name));
    }
    throw InputError(name.empty() ? "found no camera"
                                  : fmt::format("no camera is called {}; found {}", in_quotes(name),
                                                others.empty() ? "none" : fmt::to_string(fmt::join(others, ", "))));
#endif
}

} // namespace

std::vector<CameraName> list_cameras() {
    std::vector<CameraName> cameras;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/sys/class/video4linux", ignored)) {
        const std::filesystem::path& folder = entry.path();
        std::string name;
        int index = 0;
        std::getline(std::ifstream(folder / "name"), name);
        std::ifstream(folder / "index") >> index; // A camera's further devices carry no pictures.
        if (index == 0 && folder.filename().string().starts_with("video")) {
            cameras.push_back({printable(name), ("/dev" / folder.filename()).string()});
        }
    }
    std::ranges::sort(cameras, {}, [](const CameraName& one) { return std::pair(one.device.size(), one.device); });
    return cameras;
}

std::unique_ptr<platform::ChildProcess> start_camera(std::string_view name) {
    FfmpegArguments input = camera_input(std::string(name));
    input.insert(input.begin(), {"-fflags", "nobuffer", "-filter_threads", "1", "-threads", "1"});
    // No wider than the default world, since every pixel goes through a pipe. The world may change its size, and a
    // camera takes a second to open again, so the fitting is left to the reader.
    return start_decoder(input, "scale='min(iw,960)':-2:flags=neighbor,hflip,format=rgb24");
}

} // namespace chromalife::io
