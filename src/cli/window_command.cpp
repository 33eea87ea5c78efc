#include "app/viewer.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "core/base/text.hpp"
#include "system/platform/files.hpp"
#include "system/platform/interrupts.hpp"
#include "system/platform/user_folders.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::cli {
namespace {

std::optional<double> live_frame_rate(const Arguments& arguments) {
    const std::optional<double> rate = arguments.number("--fps", 0.1, 240);
    if (!arguments.has("--output")) {
        if (rate) {
            throw InputError("--fps is the rate of the frames on standard output; add -o -");
        }
        return std::nullopt;
    }
    if (std::ranges::any_of(arguments.all("--output"), [](const std::string& name) { return name != "-"; })) {
        throw InputError("-o: the window writes only to standard output (-o -); for a file, use 'chromalife run'");
    }
    if (platform::is_terminal(stdout)) {
        throw InputError("-o -: standard output is a terminal; pipe the frames into a program");
    }
    return rate.value_or(30);
}

std::optional<viewer::SceneList> playlist_of(const Arguments& arguments, const Request& request) {
    const std::optional<double> seconds = arguments.number("--playlist", 0.01, 1e9);
    if (!seconds && !arguments.has("--scenes") && !arguments.has("--shuffle")) {
        return std::nullopt;
    }
    return reading_at("--scenes", [&] {
        return viewer::SceneList(arguments.all("--scenes"), seconds.value_or(viewer::SceneList::usual_seconds),
                                 arguments.has("--shuffle"), request);
    });
}

ResolvedScene first_scene(const Request& request, std::optional<viewer::SceneList>& playlist) {
    if (playlist && request.preset.empty() && request.file.empty() && request.start == io::Start{}) {
        return playlist->resolve_first(print_notice);
    }
    return resolve(request);
}

} // namespace

int window_command(const Arguments& arguments) {
    viewer::WindowOptions options{.fullscreen = arguments.has("--fullscreen"),
                                  .paused = arguments.has("--paused"),
                                  .shows_interface = !arguments.has("--no-ui"),
                                  .pause_after = arguments.integer("--generations", 0, max_generation),
                                  .is_kiosk = arguments.has("--kiosk"),
                                  .output_monitor = arguments.integer("--output-monitor", 0, 1000),
                                  .live_frame_rate = live_frame_rate(arguments),
                                  .state_folder = platform::state_folder()};
    const std::optional<int> monitor = arguments.integer("--monitor", 0, 1000);
    EngineOptions engine = arguments.engine_options();
    engine.may_race = false;
    if (engine.device) {
        throw InputError("--device: the desktop picks a window's GPU; on Linux, set DRI_PRIME=1 for Mesa's drivers, or "
                         "__NV_PRIME_RENDER_OFFLOAD=1 and __GLX_VENDOR_LIBRARY_NAME=nvidia for NVIDIA's");
    }
    Request request = arguments.request();
    request.is_for_study = options.shows_interface && !options.is_kiosk;

    // Bad input is reported before a missing display, unless it takes the display to tell.
    std::optional<viewer::Display> display;
    for (StatedSetting& setting : request.settings) {
        if (setting.key == "size" && lowercase(setting.text) == "screen") {
            const Frame screen = display.emplace(monitor).screen();
            setting.text = fmt::format("{}x{}", screen.width, screen.height);
        }
    }
    options.flags = request;
    options.playlist = playlist_of(arguments, request);
    const ResolvedScene scene = first_scene(request, options.playlist);

    remote::RemoteControl remote(platform::settings_folder() / "midi.toml");
    if (arguments.has("--osc")) {
        reading_at("--osc", [&] { remote.listen(arguments.text("--osc")); });
    }
    if (arguments.has("--midi")) {
        reading_at("--midi", [&] { remote.connect(arguments.text("--midi")); });
    }
    viewer::Viewer viewer(display ? *display : display.emplace(monitor), scene, engine, options, remote, print_notice);
    platform::defer_interrupts();
    viewer.run();
    return platform::pending_interrupt() != 0 ? 128 + platform::pending_interrupt() : 0;
}

} // namespace chromalife::cli
