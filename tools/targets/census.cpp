#include "core/base/stopwatch.hpp"
#include "simulation/analysis/identify.hpp"
#include "simulation/simulator/backends.hpp"
#include "targets/scorecard.hpp"

namespace chromalife::targets {
namespace {

/// With cells in the red channel alone.
Simulator red_soup(std::string_view size, std::string_view edges, int seed, Backends& backends) {
    SettingsBuilder builder;
    builder.set("size", size);
    builder.set("edges", edges);
    builder.set("density", "0.5");
    builder.set("trail", "off");
    builder.set("seed", std::to_string(seed));
    Simulator simulator(builder.resolve(), {.kind = EngineKind::cpu, .threads = 1}, backends);
    const Box all = whole(simulator.world().size);
    for (const int channel : {1, 2}) {
        simulator.engine_for_editing().write_cells(channel, all, std::vector<std::uint8_t>(all.size.cells()));
    }
    return simulator;
}

} // namespace

void check_census(Scorecard& card) {
    Backends backends(host_backends());
    if (constexpr const char* name = "census, time over 16,000 generations, 2048"; card.wants(name)) {
        std::optional<Simulator> ash;
        const auto settle = [&] {
            ash.emplace(red_soup("2048", "wrap", 1, backends));
            return 1 / seconds_for([&] { ash->advance(16'000); });
        };
        static_cast<void>(settle());
        const auto count = [&] {
            return 1 / seconds_for([&] { static_cast<void>(analysis::take_census(ash->engine(), 0, [] {})); });
        };
        card.at_most(name, median_ratio(settle, count), 1);
    }
    if (constexpr const char* name = "census, time of 1,000 lifespans over running to them"; card.wants(name)) {
        std::vector<std::int64_t> lifespans(1000);
        const auto for_each_soup = [&](auto work) {
            return 1 / seconds_for([&] {
                       for (int seed = 0; std::int64_t& lifespan : lifespans) {
                           Simulator soup = red_soup("16", "infinite", seed++, backends);
                           work(soup, lifespan);
                       }
                   });
        };
        const auto find = [&] {
            return for_each_soup([](Simulator& soup, std::int64_t& lifespan) {
                lifespan = analysis::identify(soup, 0, {}, [](std::int64_t) {}).generation;
            });
        };
        static_cast<void>(find());
        const auto run = [&] {
            return for_each_soup([](Simulator& soup, std::int64_t lifespan) { soup.advance(lifespan); });
        };
        card.at_most(name, median_ratio(run, find), 2);
    }
}

} // namespace chromalife::targets
