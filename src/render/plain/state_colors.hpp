#pragma once

#include "core/settings/palette.hpp"
#include "engine/device_images.hpp"

namespace chromalife {

/// What --palette states makes of the three states at one place. The channels under a table give the mean color of
/// those that are not dead, so one alone and three alike both show in the table's own colors. A channel without a table
/// adds its own light, which fades as a cell dies.
class StateColors {
public:
    StateColors(const World& world, const Palette& palette);

    [[nodiscard]] Rgb operator()(const PerChannel<std::uint8_t>& states) const {
        return states[0] == states[1] && states[0] == states[2] ? of_equal_states_[states[0]] : mixed(states);
    }
    [[nodiscard]] Rgb background() const { return inks_.background; }
    /// The same for a device.
    [[nodiscard]] const StateInks& inks() const { return inks_; }
    bool operator==(const StateColors&) const = default;

private:
    [[nodiscard]] Rgb mixed(const PerChannel<std::uint8_t>& states) const;

    StateInks inks_;
    std::array<Rgb, max_states> of_equal_states_{};
};

/// As Engine::read_colors() or read_far_colors() for a flat sampling, but from the cells alone, and with each block's
/// mean color for its levels. A `row_step` above 1 takes it from only one row in so many.
void read_state_colors(Engine& engine, const StateColors& palette, const Sampling& sampling, std::span<Color> colors,
                       Index row_step = 1);

} // namespace chromalife
