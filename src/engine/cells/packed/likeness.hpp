#pragma once

#include "core/world/world.hpp"

namespace chromalife {

/// The channels that need not be stepped, since they are blank or another's *twin*, in cells and trails alike.
struct Likeness {
    /// For each channel, the first that equals it. A blank one counts as its own.
    PerChannel<int> source{0, 1, 2};
    PerChannel<bool> is_blank{};

    [[nodiscard]] bool is_twin(int channel) const { return source[channel] != channel; }
    [[nodiscard]] bool has_twins() const { return is_twin(1) || is_twin(2); }
    [[nodiscard]] bool is_stepped(int channel) const { return !is_twin(channel) && !is_blank[channel]; }
    bool operator==(const Likeness&) const = default;
};

/// How an engine's cells and trails compare at present.
struct ChannelComparison {
    PerChannel<bool> is_blank{};
    /// For each channel, whether the other two are equal.
    PerChannel<bool> are_others_equal{};
};

/// Whether channels that are blank or equal can stay so at all.
[[nodiscard]] inline bool keeps_likeness(const World& world) {
    return !world.is_fed() && !world.is_coupled();
}

/// What of a comparison will last under the world's rules. It leaves at least one channel to be stepped.
[[nodiscard]] inline Likeness lasting_likeness(const ChannelComparison& comparison, const World& world) {
    Likeness likeness;
    for (int channel = 0; channel < channel_count; ++channel) {
        likeness.is_blank[channel] = comparison.is_blank[channel] && !world.rules[channel].births_from_nothing();
        for (int other = channel - 1; other >= 0 && !likeness.is_blank[channel]; --other) {
            if (world.rules[other] == world.rules[channel] && comparison.are_others_equal[3 - channel - other]) {
                likeness.source[channel] = other;
            }
        }
    }
    likeness.is_blank[0] = likeness.is_blank[0] && !(likeness.is_blank[1] && likeness.is_blank[2]);
    return likeness;
}

} // namespace chromalife
