#include "app/viewer.hpp"
#include "formats/streams/output_file.hpp"
#include "simulation/scene/presets.hpp"
#include "targets/memory.hpp"
#include "targets/scorecard.hpp"

#include <lo/lo.h>

#include <thread>

namespace chromalife::targets {
namespace {

using editor::KeyPress;

/// Drivers hand out names without reusing them all, so every name up to a fresh one is asked about.
int count_gl_objects() {
    int count = 0;
    for (const auto exists : {glIsTexture, glIsBuffer, glIsFramebuffer, glIsVertexArray, glIsProgram, glIsShader}) {
        for (GLuint name = 1; name < 200'000; ++name) {
            count += exists(name);
        }
    }
    return count;
}

/// Frames a second, each with what the window's loop does and one call of `act`.
double frame_rate(viewer::Viewer& window, int frames, const std::function<void()>& act) {
    return frames / seconds_for([&] {
               for (int frame = 0; frame < frames; ++frame) {
                   window.show().before_playing(0);
                   act();
                   window.draw();
               }
           });
}

void check_panel(Scorecard& card, std::string_view name, viewer::Viewer& window) {
    editor::Controller& controller = window.controller();
    // Either way, the world has a pixel for each cell.
    controller.simulator.set("zoom", "1");
    const auto frames = [&](bool with_panel) -> Timed {
        return [&, with_panel] {
            controller.shows_panel = with_panel;
            return frame_rate(window, 40, [&] { controller.simulator.advance(1); });
        };
    };
    card.at_most(name, median_ratio(frames(false), frames(true)), 1.1);
}

void check_osc(Scorecard& card, std::string_view name, viewer::Viewer& window) {
    constexpr const char* port = "47019";
    window.show().remote.listen(port);
    const auto frames = [&](bool with_stream) -> Timed {
        return [&, with_stream] {
            std::atomic<bool> is_done = !with_stream;
            std::thread sender([&] {
                const std::unique_ptr<std::remove_pointer_t<lo_address>, decltype(&lo_address_free)> address(
                    lo_address_new("127.0.0.1", port), lo_address_free);
                const std::array paths{"/chromalife/v1", "/chromalife/v0", "/chromalife/orbit", "/chromalife/speed"};
                auto due = std::chrono::steady_clock::now();
                for (unsigned sent = 0; !is_done; ++sent) {
                    lo_send(address.get(), paths[sent % paths.size()], "f", 0.1 + 0.001 * (sent % 97));
                    std::this_thread::sleep_until(due += std::chrono::milliseconds(1));
                }
            });
            const double rate = frame_rate(window, 40, [&] { window.controller().simulator.advance(1); });
            is_done = true;
            sender.join();
            return rate;
        };
    };
    card.at_most(name, median_ratio(frames(false), frames(true)), 1.1);
}

/// A short stroke somewhere on the stage.
void stroke(editor::Controller& controller, int number) {
    const Position from{20.0 + number * 37 % 900, 20.0 + number * 53 % 500};
    controller.handle(editor::CursorMove{from});
    controller.handle(editor::ButtonPress{true});
    controller.handle(editor::CursorMove{{from.x + 9, from.y + 4}});
    controller.handle(editor::CursorMove{{from.x + 14, from.y + 12}});
    controller.handle(editor::ButtonRelease{true});
}

/// The share of the window's own thread that the history takes, while a world plays and is painted twice a second.
/// Two whole runs would differ by more than that through noise alone.
void check_history(Scorecard& card, std::string_view name, viewer::Viewer& window) {
    editor::Controller& controller = window.controller();
    Bookmarks& bookmarks = controller.session.history.bookmarks;
    for (const EngineKind kind : controller.simulator.engines_to_offer()) {
        controller.simulator.use_engine(kind);
        double keeping = 0;
        int strokes = 0;
        const Stopwatch all;
        while (all.seconds() < 20) {
            if (all.seconds() > 0.5 * strokes) {
                keeping += seconds_for([&] { stroke(controller, strokes++); });
            }
            keeping += seconds_for([&] {
                controller.keep_work();
                bookmarks.offer(Bookmarks::Pace::play);
            });
            bookmarks.record_stepping(seconds_for([&] { controller.simulator.advance(1); }));
            window.draw();
        }
        card.at_most(fmt::format("{}, {}", name, to_string(kind)), all.seconds() / (all.seconds() - keeping), 1.03);
    }
}

void check_strokes(Scorecard& card, std::string_view name, viewer::Viewer& window) {
    const auto paint = [&](int first, int end) {
        for (int number = first; number < end; ++number) {
            stroke(window.controller(), number);
            window.controller().keep_work();
            if (number % 50 == 0) {
                window.draw();
            }
        }
        editor::Autosave& autosave = window.controller().session.autosave;
        autosave.finish_in(autosave.folder()); // Or the figure would depend on whether a journal is being written.
        return resident_pages();
    };
    const double early = paint(0, 1000);
    card.at_most(name, paint(1000, 10'000) / early, 1.1);
}

/// A hundred generations at a time and one by one, from the middle of a run.
void check_going_back(Scorecard& card, std::string_view name, viewer::Viewer& window) {
    editor::Controller& controller = window.controller();
    editor::Player& player = controller.player;
    const auto go_by = [&](std::int64_t generations) {
        for (player.go_to(controller.simulator.generation() + generations); player.replay_progress();) {
            player.update(0);
        }
    };
    for (const EngineKind kind : controller.simulator.engines_to_offer()) {
        controller.simulator.use_engine(kind);
        static_cast<void>(frame_rate(window, 300, [&] { player.step(); }));
        const Timed leap_on = [&] {
            const double rate = frame_rate(window, 1, [&] { go_by(100); });
            go_by(37); // Or the way back would end on a bookmark.
            return rate;
        };
        const Timed leap_back = [&] { return frame_rate(window, 1, [&] { go_by(-100); }); };
        card.at_most(fmt::format("{}, {}, 100 at once", name, to_string(kind)), median_ratio(leap_on, leap_back), 5);
        const Timed steps_on = [&] { return frame_rate(window, 100, [&] { player.step(); }); };
        const Timed steps_back = [&] { return frame_rate(window, 100, [&] { player.step_back(); }); };
        card.at_most(fmt::format("{}, {}, 100 steps", name, to_string(kind)), median_ratio(steps_on, steps_back), 5);
    }
}

/// Half an hour of the built-in presets at five seconds each, on a clock that runs fast.
void check_playlist(Scorecard& card, std::string_view name, viewer::Viewer& window) {
    constexpr double seconds_each = 5;
    viewer::Playlist& playlist = window.show().playlist.emplace(window.controller().session, window.show().crossfade,
                                                                viewer::SceneList({}, seconds_each, false, {}));
    const auto round = [&] {
        for (std::size_t scene = 0; scene < preset_names().size(); ++scene) {
            playlist.move_on();
            for (int tenth = 0; playlist.seconds_left() > 0.2; ++tenth) {
                playlist.update(0.1);
                window.show().crossfade.update(0.1, false);
                if (tenth % 25 == 0) {
                    window.controller().player.step();
                    window.draw();
                }
            }
        }
        return resident_pages();
    };
    const double first = round();
    double last = first;
    const auto rounds = std::lround(1800 / (seconds_each * static_cast<double>(preset_names().size())));
    for (int done = 1; done < rounds; ++done) {
        last = round();
    }
    card.at_most(name, last / first, 1.1);
}

/// Makes 100,000 generations over 200 changes of preset and of fullscreen, and compares the first round with the last.
void check_endurance(Scorecard& card, std::string_view name, viewer::Viewer& window) {
    editor::Controller& controller = window.controller();
    const std::vector<Preset> all = presets();
    const auto visit = [&](const std::string& preset, int generations) {
        controller.simulator.open({.preset = preset});
        controller.handle(KeyPress{"F11"});
        controller.simulator.advance(generations);
        window.draw();
    };
    const auto round = [&](int changes) {
        for (int change = 0; change < changes; change += 2) {
            visit(all[change / 2 % all.size()].name, 10);
            visit("article", 990);
        }
        // Whether the graph has had its turn yet decides whether the census shader exists.
        static_cast<void>(controller.simulator.engine().population());
        return std::pair{resident_pages(), count_gl_objects()};
    };
    const auto [memory, objects] = round(2 * static_cast<int>(all.size()));
    const auto [later_memory, later_objects] = round(200);
    card.at_most(fmt::format("{}, memory at the end over the start", name), later_memory / memory, 1.1);
    card.at_most(fmt::format("{}, OpenGL objects gained", name), later_objects - objects, 0);
}

} // namespace

void check_window(Scorecard& card) {
    for (const auto& [name, check] :
         {std::pair{"window frame time with the panel over without", &check_panel},
          {"window frame time with 1000 OSC messages a second over without", &check_osc},
          {"window frame time with the history over without", &check_history},
          {"window memory after 10,000 strokes over after 1,000", &check_strokes},
          {"window time going back over going on", &check_going_back},
          {"window playlist, memory after 30 minutes over after one round", &check_playlist},
          {"window endurance", &check_endurance}}) {
        if (card.wants(name)) {
            const viewer::Display display(std::nullopt);
            remote::RemoteControl remote({});
            const std::filesystem::path state = io::scratch_path();
            {
                viewer::Viewer window(display, resolve({}), {}, {.state_folder = state}, remote,
                                      [](const std::string&) {});
                window.controller().messages.age(60);
                check(card, name, window);
            }
            std::filesystem::remove_all(state);
        }
    }
}

} // namespace chromalife::targets
