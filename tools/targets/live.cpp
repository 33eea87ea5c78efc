// It needs a display and a JACK server. The camera is ffmpeg's test picture, which goes the way of a real one's frames.
#include "app/viewer.hpp"
#include "formats/streams/output_file.hpp"
#include "targets/jack_tone.hpp"
#include "targets/memory.hpp"
#include "targets/scorecard.hpp"

#include <cstdlib>

namespace chromalife::targets {
namespace {

/// Puts an ffmpeg first on the PATH that plays a second of raw 720p again and again, in place of any camera.
void make_up_camera(const std::filesystem::path& folder) {
    const std::string clip = (folder / "camera.nut").string();
    const auto [succeeded, messages, signal] =
        platform::ChildProcess({"ffmpeg", "-f", "lavfi", "-i", "testsrc2=s=1280x720:r=30:d=1", "-pix_fmt", "yuyv422",
                                "-c:v", "rawvideo", clip})
            .finish();
    if (!succeeded) {
        throw Error(messages);
    }
    std::ofstream(folder / "ffmpeg")
        << "#!/bin/bash\nPATH=${PATH#*:} exec ffmpeg -re -stream_loop -1 \"${@/#v4l2/nut}\"\n";
    permissions(folder / "ffmpeg", std::filesystem::perms::owner_all);
    const char* const path = std::getenv("PATH");
    setenv("PATH", fmt::format("{}:{}", folder.string(), path != nullptr ? path : "").c_str(), 1);
}

void play_frame(viewer::Viewer& window) {
    window.controller().simulator.advance(1);
    window.show().after_playing(0);
    window.draw();
}

void check_latency(Scorecard& card, viewer::Viewer& window, JackTone& drum) {
    viewer::Senses& senses = window.show().senses;
    const auto seconds_until = [&](auto is_so) {
        return seconds_for([&] {
            while (senses.update(), !is_so(window.controller().simulator.live_input.loudness[0])) {
                std::this_thread::sleep_for(std::chrono::microseconds(200));
            }
        });
    };
    senses.listen("Tone");
    double longest = 0;
    for (int beat = 0; beat < 20; ++beat) {
        drum.is_on = true;
        longest = std::max(longest, seconds_until([](int bass) { return bass > 127; }));
        drum.is_on = false;
        seconds_until([](int bass) { return bass < 20; });
    }
    senses.stop_listening();
    card.at_most("live: the longest from a beat to the view that shows it, in ms", 1000 * longest, 50);
}

void check_frame_time(Scorecard& card, viewer::Viewer& window, const std::string& camera, const std::string& preset,
                      StencilKind kind) {
    viewer::Senses& senses = window.show().senses;
    const auto frames = [&](bool is_live) -> Timed {
        return [&, is_live] {
            window.controller().simulator.open({.preset = preset, .settings = {{"seed", "1"}}});
            if (is_live) {
                senses.listen("Tone");
                senses.watch({camera, {kind}});
            }
            constexpr int count = 40;
            play_frame(window); // It compiles what the others need.
            const double seconds = seconds_for([&] {
                for (int frame = 0; frame < count; ++frame) {
                    play_frame(window);
                }
            });
            senses.stop_listening();
            senses.stop_camera();
            return count / seconds;
        };
    };
    card.at_most(fmt::format("live: frame time of {} with sound and --{} camera over without", preset,
                             stencil_names.at(static_cast<std::size_t>(kind))),
                 median_ratio(frames(false), frames(true)), 1.15);
}

/// An hour at 30 frames a second, with a change of scene in each minute. Only every hundredth frame is drawn.
void check_memory(Scorecard& card, viewer::Viewer& window, const std::string& camera, JackTone& drum) {
    viewer::Show& show = window.show();
    Simulator& simulator = window.controller().simulator;
    show.crossfade.set_seconds(2);
    show.senses.listen("Tone");
    show.senses.watch({camera, {StencilKind::mask}});
    const auto play = [&](int minutes) {
        for (int frame = 0; frame < 1800 * minutes; ++frame) {
            if (frame % 1800 == 0) {
                simulator.open({.preset = "bubbles", .settings = {{"size", "256x144"}}});
            }
            drum.is_on = frame % 600 < 100;
            window.controller().player.update(1.0 / 30);
            show.after_playing(1.0 / 30);
            if (frame % 100 == 0) {
                window.draw();
            }
        }
        return resident_pages();
    };
    const double early = play(10);
    card.at_most("live: memory after an hour over after ten minutes", play(50) / early, 1.1);
}

} // namespace

void check_live(Scorecard& card) {
    if (!card.wants("live:")) {
        return;
    }
    const std::filesystem::path folder = io::scratch_path();
    create_directory(folder);
    make_up_camera(folder);
    {
        const std::string camera = "camera:" + (folder / "camera.nut").string();
        JackTone drum(0.4, 0.1);
        const viewer::Display display(std::nullopt);
        remote::RemoteControl remote({});
        viewer::Viewer window(display, resolve({}), {}, {.shows_interface = false}, remote, [](const std::string&) {});
        if (card.wants("live: the longest")) {
            check_latency(card, window, drum);
        }
        drum.is_on = true;
        for (const auto& [preset, kind] : {std::pair{"bubbles", StencilKind::mask},
                                           {"bubbles", StencilKind::emit},
                                           {"article", StencilKind::mask}}) {
            if (card.wants("live: frame time")) {
                check_frame_time(card, window, camera, preset, kind);
            }
        }
        if (card.wants("live: memory")) {
            check_memory(card, window, camera, drum);
        }
    }
    remove_all(folder);
}

} // namespace chromalife::targets
