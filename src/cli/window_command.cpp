#include "app/viewer.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "core/base/text.hpp"
#include "system/platform/files.hpp"
#include "system/platform/interrupts.hpp"
#include "system/platform/user_folders.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <utility>

namespace chromalife::cli {
namespace {

bool is_on_desktop(const Arguments& arguments) {
    return arguments.has("--wallpaper") || arguments.has("--screensaver");
}

/// XScreenSaver names it in the environment, and for its preview by a flag too.
std::optional<unsigned long> host_window(const Arguments& arguments) {
    const char* const named = std::getenv("XSCREENSAVER_WINDOW");
    if (!arguments.has("--screensaver")) {
        if (arguments.has("--window-id")) {
            throw InputError("--window-id is the window that a screensaver draws in; add --screensaver");
        }
        return std::nullopt;
    }
    const std::string text(
        trimmed(arguments.has("--window-id") ? arguments.text("--window-id") : (named != nullptr ? named : "")));
    if (text.empty()) {
        return std::nullopt;
    }
    char* end = nullptr;
    const unsigned long id = std::strtoul(text.c_str(), &end, 0);
    if (*end != '\0' || id == 0) {
        throw InputError(
            fmt::format("--screensaver: {} is not the number of a window, such as 0x1a00007", in_quotes(text)));
    }
    return id;
}

/// A wallpaper and a screensaver are kiosks that save power.
void place_on_desktop(const Arguments& arguments, viewer::WindowOptions& options) {
    options.placing = {arguments.has("--wallpaper"), host_window(arguments)};
    if (!is_on_desktop(arguments)) {
        return;
    }
    if (arguments.has("--wallpaper") && (arguments.has("--screensaver") || options.fullscreen)) {
        throw InputError(fmt::format("--wallpaper does not go with {}; leave out one of them",
                                     options.fullscreen ? "--fullscreen" : "--screensaver"));
    }
    options.is_kiosk = true;
    options.fullscreen = true;
    options.ends_at_input = arguments.has("--screensaver") && !options.placing.host;
    options.most_frame_rate = arguments.number("--fps", 0.1, 240).value_or(30);
}

/// Moves the cameras and standard input out of a request, since no scene may hold them.
std::vector<viewer::LiveVideo::Order> take_live_videos(Request& request) {
    std::vector<viewer::LiveVideo::Order> orders;
    for (const StencilKind kind : stencil_kinds) {
        if (const std::string source = request.stencils[kind].file.string(); viewer::LiveVideo::is_source(source)) {
            if (source == "-" && request.file == "-") {
                throw InputError("standard input cannot be both the FILE and frames; give one of them as a file");
            }
            const auto same = std::ranges::find(orders, source, &viewer::LiveVideo::Order::source);
            (same != orders.end() ? *same : orders.emplace_back(viewer::LiveVideo::Order{source, {}, request.inverts}))
                .kinds.push_back(kind);
            request.stencils[kind] = {};
        }
    }
    request.inverts = request.inverts && (orders.empty() || !request.stencils.empty() || !request.start.image.empty());
    return orders;
}

std::optional<double> output_frame_rate(const Arguments& arguments) {
    const std::optional<double> rate = arguments.number("--fps", 0.1, 240);
    if (!arguments.has("--output")) {
        if (rate && !is_on_desktop(arguments)) {
            throw InputError(
                "--fps is the rate of frames on standard output, or of a wallpaper or screensaver; add -o -");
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
                                  .output_frame_rate = output_frame_rate(arguments),
                                  .crossfade_seconds =
                                      arguments.number("--crossfade", 0, viewer::Crossfade::most_seconds),
                                  .state_folder = platform::state_folder(),
                                  .pulses_file = platform::settings_folder() / "pulses.toml"};
    place_on_desktop(arguments, options);
    const std::optional<int> monitor = arguments.integer("--monitor", 0, 1000);
    EngineOptions engine = arguments.engine_options();
    engine.may_race = false;
    if (engine.device) {
        throw InputError("--device: the desktop picks a window's GPU; on Linux, set DRI_PRIME=1 for Mesa's drivers, or "
                         "__NV_PRIME_RENDER_OFFLOAD=1 and __GLX_VENDOR_LIBRARY_NAME=nvidia for NVIDIA's");
    }
    Request request = arguments.request();
    options.live_videos = take_live_videos(request);
    if (arguments.has("--listen")) {
        options.sound_input = arguments.text("--listen");
        // In `--listen scene.toml` the flag has taken the FILE for its NAME.
        if (std::error_code ignored;
            request.file.empty() && std::filesystem::is_regular_file(*options.sound_input, ignored)) {
            request.file = std::exchange(*options.sound_input, {});
        }
    }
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
