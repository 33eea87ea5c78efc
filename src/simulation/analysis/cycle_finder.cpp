#include "simulation/analysis/cycle_finder.hpp"

#include "core/base/stopwatch.hpp"

#include <bit>
#include <cmath>
#include <deque>
#include <utility>

namespace chromalife::analysis {
namespace {

/// The step that covers a stretch with the fewest looks, if as many again are needed to cover one step. Being a power
/// of two, it is a multiple of those for shorter stretches.
std::int64_t spacing_for(std::int64_t generations) {
    const auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(generations)));
    return static_cast<std::int64_t>(std::bit_floor(std::max<std::uint64_t>(root, 2)));
}

} // namespace

void CycleFinder::search_further() {
    // Looking costs far more than jumping, and a pattern that sends out a spaceship is sooner proved not to repeat.
    constexpr std::int64_t shortest_to_try = 1'000'000;
    if (has_searched_ && limit_ >= shortest_to_try && scout_.engine().method().jumps() &&
        scout_.outgrows(limit_, likeness_, seconds_of_last_stretch_)) {
        scout_.go_to(limit_);
        clear(limit_, scout_.engine().population());
    } else {
        seconds_of_last_stretch_ = seconds_for([&] { search_one_stretch(); });
    }
}

void CycleFinder::clear(std::int64_t generation, const Population& population) {
    has_searched_ = true;
    cleared_ = generation;
    cleared_population_ = population;
}

void CycleFinder::search_one_stretch() {
    std::int64_t target = std::max(cleared_ + cleared_ / 2, scout_.generation()) + 8;
    // A probe that ran past the limit would leave no room for the last, which starts there.
    target = target + spacing_for(target) > limit_ ? limit_ : target;
    const std::int64_t spacing = spacing_for(target);
    for (;; ++attempt_) {
        walk_to(target, spacing);
        const Population population = scout_.engine().population();
        const std::optional<Match> match = probe(spacing);
        if (!match) {
            std::erase_if(seen_, [&](const auto& one) { return one.second % spacing != 0; });
            clear(target, population);
            return;
        }
        cycle_ = confirm(*match);
        if (cycle_) {
            return;
        }
        seen_.clear();
        scout_.go_to(0);
    }
}

void CycleFinder::walk_to(std::int64_t generation, std::int64_t spacing) {
    while (scout_.generation() < generation && seen_.emplace(fingerprint(), scout_.generation()).second) {
        scout_.go_to(std::min(generation, round_up(scout_.generation() + 1, spacing)));
    }
}

std::optional<CycleFinder::Match> CycleFinder::probe(std::int64_t spacing) {
    std::optional<Match> closest;
    for (const std::int64_t end = scout_.generation() + spacing; scout_.generation() < end;) {
        const std::int64_t now = scout_.generation();
        const auto [entry, is_new] = seen_.emplace(fingerprint(), now);
        const std::int64_t earlier = std::exchange(entry->second, now);
        if (!is_new && (!closest || now - earlier < closest->distance)) {
            closest = {earlier, now - earlier};
        }
        scout_.go_to(now + 1);
    }
    return closest;
}

std::optional<Cycle> CycleFinder::confirm(const Match& match) {
    const std::int64_t period = match.distance;
    std::int64_t earliest = std::max<std::int64_t>(0, cleared_ + 1 - period);
    std::int64_t start = match.earlier;
    // The start is sought in long steps and then one by one. That is exact, since unequal fingerprints prove a change.
    std::optional<Scout::Mark> before;
    for (const std::int64_t step : {spacing_for(std::max<std::int64_t>(0, start - earliest)), std::int64_t{1}}) {
        if (before) {
            scout_.return_to(*before);
        }
        scout_.go_to(earliest);
        before = scout_.mark();
        const std::optional<std::int64_t> found = first_to_return(earliest, start, step, period);
        if (!found) {
            return std::nullopt;
        }
        start = *found;
        earliest = std::max(earliest, start - step + 1);
    }

    const Recording again = scout_.mark().cells;
    scout_.return_to(*before);
    before.reset();
    scout_.go_to(start);
    const Recording first = scout_.mark().cells;
    const Point displacement = first.bounds().empty() ? Point{}
                                                      : Point{again.bounds().origin.x - first.bounds().origin.x,
                                                              again.bounds().origin.y - first.bounds().origin.y};
    const bool is_alike = first.has_shape_of(again) && (likeness_ == Likeness::anywhere || displacement == Point{});
    return is_alike && start <= match.earlier ? std::optional(Cycle{start, period, displacement}) : std::nullopt;
}

std::optional<std::int64_t> CycleFinder::first_to_return(std::int64_t first, std::int64_t last, std::int64_t step,
                                                         std::int64_t period) {
    const std::int64_t end = last + step;
    std::deque<std::uint64_t> awaited;
    for (std::int64_t tried = first, next = first; tried < end; tried += step, awaited.pop_front()) {
        for (; next <= tried + period && next < end; next += step) {
            scout_.go_to(next);
            awaited.push_back(fingerprint());
        }
        scout_.go_to(tried + period);
        if (fingerprint() == awaited.front()) {
            return tried;
        }
    }
    return std::nullopt;
}

} // namespace chromalife::analysis
