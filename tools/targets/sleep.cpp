#include "cli/bench/workload.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "targets/scorecard.hpp"

namespace chromalife::targets {
namespace {

using namespace bench;

struct Run {
    EngineKind engine;
    Mode mode;
    Index side;
    const char* rule = "B3/S23";
};

/// Generations a second, from an age on.
Timed generations_of(const Run& soup, bool sleeps, std::int64_t age, OpenGlBackends& context) {
    SettingsBuilder builder;
    builder.set("rule", soup.rule);
    builder.set("size", std::to_string(soup.side));
    builder.set("density", "0.5");
    builder.set("seed", "1");
    const EngineOptions options{.kind = soup.engine, .threads = 1, .sleep = sleeps, .tunes_at_once = true};
    const auto workload = std::make_shared<Workload>(builder.resolve(), options, soup.mode, context);
    workload->engine().advance(age);
    workload->run(age > 0 ? 256 : 0); // A leap has woken all blocks, and their trails have yet to be seen at rest.
    // A run that outlasts several looks for sleep pays for them.
    const std::int64_t generations = workload->warm_up(age > 0 ? 0.15 : 0.6);
    return [=] { return static_cast<double>(generations) / workload->run(generations); };
}

} // namespace

void check_sleep(Scorecard& card) {
    OpenGlBackends context;
    const bool is_card = !context.device_for("this").is_software;
    for (const EngineKind engine : {EngineKind::cpu, EngineKind::gpu}) {
        const bool is_on_card = is_card && engine == EngineKind::gpu;
        const Index side = is_on_card ? 16384 : 2048;
        const auto name = [&](std::string_view what, Mode mode) {
            return fmt::format("{}sleep, {} {}, {}, {}", is_on_card ? "card: " : "", to_string(engine), what, side,
                               to_string(mode));
        };
        for (const auto& [mode, ratio] :
             {std::pair{Mode::cells, 8.0}, {Mode::live, engine == EngineKind::gpu ? 4 : 1.5}}) {
            if (const Run life{engine, mode, side}; card.wants(name("settled over fresh", mode))) {
                card.at_least(name("settled over fresh", mode),
                              median_ratio(generations_of(life, true, settling_generations, context),
                                           generations_of(life, false, 0, context)),
                              ratio);
            }
            if (const Run seeds{engine, mode, side, "B2/S"}; card.wants(name("time of Seeds, on over off", mode))) {
                card.at_most(
                    name("time of Seeds, on over off", mode),
                    median_ratio(generations_of(seeds, false, 0, context), generations_of(seeds, true, 0, context)),
                    1.03);
            }
        }
    }
}

} // namespace chromalife::targets
