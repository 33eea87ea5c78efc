#include "engine/cells/gpu/tuner.hpp"

#include "engine/engine.hpp"

#include <algorithm>

namespace chromalife::gpu {
namespace {

/// The share of a run's time that trials may waste.
constexpr double spare_share = 0.2;
/// About what a driver takes to compile another depth.
constexpr double compile_seconds = 0.05;
/// A trial ends when it has been timed for this long, or this often.
constexpr double enough_seconds = 0.004;
constexpr int enough_batches = 24;

} // namespace

Tuner::Tuner(Choices choices) : choices_(std::move(choices)), trials_{{choices_.depths.front()}} {}

const Tuner::Trial& Tuner::fastest() const {
    return *std::ranges::min_element(trials_, {}, &Trial::seconds_a_generation);
}

std::optional<Variant> Tuner::best_within(int depth) const {
    const Trial& found = *std::ranges::min_element(trials_, {}, [=](const Trial& trial) {
        return std::pair(trial.variant.depth > depth, trial.seconds_a_generation);
    });
    return found.variant.depth <= depth ? std::optional(found.variant) : std::nullopt;
}

bool Tuner::is_on_trial() const {
    return trials_.back().seconds_timed < enough_seconds && trials_.back().batches < enough_batches;
}

std::optional<Variant> Tuner::next_variant() const {
    const Trial& leader = fastest();
    const auto is_new = [&](Variant variant) { return std::ranges::count(trials_, variant, &Trial::variant) == 0; };
    for (const Variant variant : choices_.depths) {
        // Where one depth has lost to a shallower one, registers have run out, and a deeper one would do worse.
        const bool is_hopeless = std::ranges::any_of(trials_, [&](const Trial& trial) {
            return leader.variant.depth < trial.variant.depth && trial.variant.depth < variant.depth;
        });
        if (is_new(variant) && !is_hopeless &&
            leader.seconds_a_generation * variant.depth <= choices_.longest_pass_seconds) {
            return variant;
        }
    }
    const auto [depth, strip] = leader.variant;
    for (const Index other : {2 * strip, round_up(strip / 2, 2)}) {
        if (other <= choices_.longest_strip && is_new({depth, other})) {
            return Variant{depth, other};
        }
    }
    return std::nullopt;
}

std::optional<Variant> Tuner::trial_for(int generations) {
    if (generations < shortest_tuned_run) {
        return std::nullopt;
    }
    if (!is_on_trial()) {
        spare_seconds_ += spare_share * generations * fastest().seconds_a_generation;
        const std::optional<Variant> next = next_variant();
        if (!next || (!choices_.is_eager && spare_seconds_ < (next->depth == best().depth ? 0 : compile_seconds))) {
            return std::nullopt;
        }
        trials_.push_back({*next});
    }
    return trials_.back().variant;
}

void Tuner::record(int generations, double seconds) {
    Trial& trial = trials_.back();
    trial.seconds_timed += trial.batches++ > 0 ? seconds : 0;
    trial.seconds_a_generation = std::min(trial.seconds_a_generation, seconds / generations);
    spare_seconds_ += (1 + spare_share) * generations * fastest().seconds_a_generation - seconds;
}

} // namespace chromalife::gpu
