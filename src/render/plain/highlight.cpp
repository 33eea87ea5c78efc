#include "render/plain/highlight.hpp"

#include "core/rules/state_code.hpp"
#include "core/world/levels.hpp"

#include <cmath>

namespace chromalife::render {

int highlight_strength(double share) {
    return static_cast<int>(std::lround(256 * share));
}

// shaders/gpu/highlight.glsl does the same on the device.
void highlight_live_cells(Engine& engine, const Box& box, int strength, std::span<Color> colors) {
    const bool has_levels = engine.world().has_levels();
    std::vector<std::uint8_t> states(colors.size());
    for (int channel = 0; channel < channel_count; ++channel) {
        const StateCode code(engine.world().rules[channel]);
        engine.read_cells(channel, box, states);
        for (std::size_t i = 0; i < colors.size(); ++i) {
            std::uint8_t& level = colors[i].levels[channel];
            const int life =
                has_levels ? rescaled(states[i], engine.world().full_level()) : (code.is_alive(states[i]) ? 255 : 0);
            level = static_cast<std::uint8_t>((level * (256 - strength) + std::max(life, level / 3) * strength) / 256);
        }
    }
}

} // namespace chromalife::render
