#include "engine/plane/engine_race.hpp"

#include "core/base/stopwatch.hpp"

#include <cmath>

namespace chromalife::plane {
namespace {

class OutOfTime : public std::exception {};

} // namespace

void EngineRace::record(std::int64_t generations, double seconds) {
    if (generations < max_batch) { // These are frames, whose pace a watcher sets.
        return;
    }
    const double kept = std::exp2(-4 * seconds / interval_);
    recent_generations_ = kept * recent_generations_ + static_cast<double>(generations);
    recent_seconds_ = kept * recent_seconds_ + seconds;
    seconds_ += seconds;
}

bool EngineRace::is_won_by(EngineKind kind, SparseCells& rival, const SparseCells& cells, int sharers) {
    constexpr double longest_race = 2;
    constexpr double clearly = 2;
    const double budget = std::min(seconds_ / 4, longest_race);
    const double to_beat = clearly * sharers * recent_generations_ / recent_seconds_;
    interval_ *= 2;
    seconds_ = recent_generations_ = recent_seconds_ = 0;

    const Stopwatch race;
    const auto heartbeat = [&] {
        if (race.seconds() > budget) {
            throw OutOfTime();
        }
    };
    try {
        const CellTree tree = cells.tree();
        constexpr double leaves_a_second = 5e6;
        if (kind != EngineKind::hashlife && tree.placed_leaves() > budget * leaves_a_second) { // Too many to lay out.
            return false;
        }
        rival.assign(tree);
        std::unique_ptr<SparseCells> ahead = rival.clone();
        for (std::int64_t stride = max_batch; stride < max_generation; stride *= 2) {
            const double seconds = seconds_for([&] { ahead = ahead->after(stride, heartbeat); });
            if (static_cast<double>(stride) > to_beat * seconds) {
                return true;
            }
        }
    } catch (const OutOfTime&) {
        return false;
    } catch (const Outgrown&) {
        return false;
    }
    return false;
}

} // namespace chromalife::plane
