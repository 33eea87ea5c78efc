#include "cli/bench/workload.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "targets/scorecard.hpp"

#include <memory>
#include <stdexcept>

namespace chromalife::targets {
namespace {

/// The generations a second of a world that holds one creature, which has grown out of a soup.
Timed lone_creature(EngineKind engine, Index side, OpenGlBackends& context) {
    constexpr Index nursery_side = 64;
    SettingsBuilder builder;
    builder.set("rule", "Lenia");
    builder.set("size", std::to_string(nursery_side));
    builder.set("soup", "patchy");
    builder.set("seed", "80"); // Its green channel leaves one Orbium.
    Simulator nursery(builder.resolve(), {EngineKind::cpu}, context);
    nursery.advance(400);
    const Box cells = whole(nursery.world().size);
    std::vector<std::uint8_t> levels(cells.size.cells());
    nursery.engine().read_cells(1, cells, levels);

    builder.set("size", std::to_string(side));
    builder.set("density", "0");
    const auto workload = std::make_shared<bench::Workload>(
        builder.resolve(), EngineOptions{.kind = engine, .threads = 1, .sleep = true}, bench::Mode::batch, context);
    for (int channel = 0; channel < channel_count; ++channel) {
        workload->engine().place_cells(channel, cells, levels);
    }
    const std::int64_t generations = workload->warm_up(0.15);
    return [=] {
        const double seconds = workload->run(generations);
        if (const std::int64_t alive = workload->engine().population()[0]; alive < 100 || alive > 400) {
            throw std::runtime_error("the creature that is timed has died or burst");
        }
        return static_cast<double>(generations) / seconds;
    };
}

} // namespace

void check_lenia(Scorecard& card) {
    OpenGlBackends context;
    for (const EngineKind engine : {EngineKind::cpu, EngineKind::gpu}) {
        if (const auto name = fmt::format("{} time of one Lenia creature, 2048 over 256", to_string(engine));
            card.wants(name)) {
            card.at_most(name, median_ratio(lone_creature(engine, 256, context), lone_creature(engine, 2048, context)),
                         8);
        }
    }
}

} // namespace chromalife::targets
