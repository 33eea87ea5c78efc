#include "targets/scorecard.hpp"
#include "viewer/viewer.hpp"

#include <fstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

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

/// Zero where the system does not say.
double resident_pages() {
#ifdef __GLIBC__
    malloc_trim(0); // What the allocator keeps of earlier worlds varies by hundreds of megabytes.
#endif
    double size = 0;
    double resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident;
}

void check_panel(Scorecard& card, std::string_view name, viewer::Viewer& window) {
    editor::Controller& controller = window.controller();
    controller.messages.age(60);
    const auto frames = [&](bool with_panel) -> Timed {
        return [&, with_panel] {
            controller.shows_panel = with_panel;
            return 1 / seconds_for([&] {
                       for (int frame = 0; frame < 40; ++frame) {
                           controller.player.step();
                           window.draw();
                       }
                   });
        };
    };
    card.at_most(name, median_ratio(frames(false), frames(true)), 1.1);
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
    for (const auto& [name, check] : {std::pair{"window frame time with the panel over without", &check_panel},
                                      {"window endurance", &check_endurance}}) {
        if (card.wants(name)) {
            const viewer::Display display(std::nullopt);
            viewer::Viewer window(display, resolve({}), {}, {}, [](const std::string&) {});
            check(card, name, window);
        }
    }
}

} // namespace chromalife::targets
