#pragma once

#include "core/settings/script.hpp"

namespace chromalife {

/// What a microphone and a camera do to a world just now. It acts on the engine and on the picture, and never enters
/// the settings or the log, so a file that is made of those cannot hold it. It must suit the world.
struct LiveInput {
    /// Null without any.
    std::shared_ptr<const std::vector<Pulse>> pulses;
    PerBand<std::uint8_t> loudness{};
    /// They take the place of the world's own.
    Stencils stencils;

    [[nodiscard]] std::span<const Pulse> all_pulses() const {
        return pulses ? std::span(*pulses) : std::span<const Pulse>();
    }
    [[nodiscard]] std::uint8_t loudness_of(const Pulse& pulse) const {
        return loudness.at(static_cast<std::size_t>(pulse.band));
    }
    [[nodiscard]] bool changes_world() const {
        return !stencils.empty() || !std::ranges::all_of(all_pulses(), &Pulse::is_of_view);
    }
};

/// The live input that has left a mark on a world's cells. A camera's is the worse, since the cells show what it saw.
enum class Influence { none, sound, camera };

} // namespace chromalife
