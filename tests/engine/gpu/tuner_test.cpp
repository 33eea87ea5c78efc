#include "engine/cells/gpu/tuner.hpp"
#include "support/catch.hpp"

#include <cmath>
#include <functional>
#include <set>

using namespace chromalife;
using namespace chromalife::gpu;

namespace {

/// A device that is only a formula, with a clock of its own.
struct PretendRun {
    /// Runs batches of 32 generations for some time.
    void last(double until) {
        while (clock < until) {
            const std::optional<Variant> trial = tuner.trial_for(batch);
            const Variant variant = trial.value_or(tuner.best());
            const double seconds =
                batch * seconds_a_generation(variant) + (compiled.insert(variant.depth).second ? 0.2 : 0);
            if (trial) {
                tuner.record(batch, seconds);
            }
            clock += seconds;
            generations += batch;
        }
    }

    std::function<double(Variant)> seconds_a_generation;
    Tuner tuner;
    int batch = 32;
    double clock = 0;
    std::int64_t generations = 0;
    std::set<int> compiled{1};
};

Tuner::Choices usual() {
    return {.depths = {{1, 32}, {4, 32}, {8, 32}, {2, 32}}, .longest_strip = 512, .longest_pass_seconds = 0.25};
}

/// Each doubling away from the best variant costs `penalty` again.
auto best_at(Variant best, double seconds, double penalty = 1.3) {
    return [=](Variant variant) {
        const auto doublings = [](Index a, Index b) {
            return std::abs(std::log2(static_cast<double>(a) / static_cast<double>(b)));
        };
        return seconds * std::pow(penalty, doublings(variant.depth, best.depth) + doublings(variant.strip, best.strip));
    };
}

} // namespace

TEST_CASE("a long run finds the best depth and strip, and then stops trying") {
    const Variant best = GENERATE(Variant{1, 8}, Variant{2, 32}, Variant{4, 256}, Variant{8, 2}, Variant{8, 512});
    PretendRun run{best_at(best, 1e-4), Tuner(usual())};
    run.last(30);
    CHECK(run.tuner.best() == best);
    CHECK(run.tuner.is_settled());
    CHECK_FALSE(run.tuner.trial_for(32));
    CHECK(run.tuner.best_within(8) == best);
    CHECK(run.tuner.best_within(1)->depth == 1);
}

TEST_CASE("a short run compiles nothing more, unless it is a benchmark") {
    Tuner::Choices choices = usual();
    choices.is_eager = GENERATE(false, true);
    PretendRun run{best_at({4, 32}, 1e-5), Tuner(choices)};
    run.last(0.2);
    CHECK(run.compiled.contains(4) == choices.is_eager);
}

TEST_CASE("where nothing can be gained, trials waste a bounded share of the run") {
    PretendRun run{best_at({1, 32}, 1e-4, 3), Tuner(usual())};
    for (const double seconds : {1.0, 2.0, 10.0}) {
        run.last(seconds);
        CHECK(run.clock < 1.2 * 1e-4 * static_cast<double>(run.generations) + 0.25);
    }
    CHECK_FALSE(run.compiled.contains(8)); // Since 4 lost.
}

TEST_CASE("a window's frames are never held up by a trial") {
    PretendRun run{best_at({4, 32}, 1e-3), Tuner(usual()), 2};
    run.last(60);
    CHECK(run.compiled == std::set{1});
}

TEST_CASE("no depth is tried that would bring on the watchdog") {
    PretendRun run{best_at({8, 32}, 0.1, 1.01), Tuner(usual())};
    run.last(1000);
    CHECK(run.compiled == std::set{1, 2});
}
