#include "simulation/simulator/world_merger.hpp"

#include "core/world/levels.hpp"
#include "simulation/simulator/copy_world.hpp"

namespace chromalife {

void WorldMerger::merge(Engine& from, Engine& to, int cells_threshold, int trails_threshold) {
    // OpenGL 4.3 promises textures of this side.
    constexpr Index longest = 16384;
    const Size size = to.world().size;
    if (size.width > longest || size.rows() > longest || !are_alike_on_device(from, to)) {
        for (int channel = 0; channel < channel_count; ++channel) {
            merge_on_host(from, to, channel, cells_threshold, trails_threshold);
        }
        return;
    }
    if (!on_device_) {
        on_device_ = to.device_planes()->make_merge(ranks_, size);
    }
    on_device_(*from.device_planes(), *to.device_planes(), cells_threshold, trails_threshold);
}

void WorldMerger::merge_on_host(Engine& from, Engine& to, int channel, int cells_threshold,
                                int trails_threshold) const {
    const Box all = whole(to.world().size);
    for (const Box& box : chunks(all)) {
        const std::uint8_t* const ranks = &ranks_[channel][all.offset_of(box.origin)];
        const auto keep_own = [&](auto& taken, const auto& own, int threshold) {
            for (std::size_t i = 0; i < taken.size(); ++i) {
                taken[i] = ranks[i] < threshold ? taken[i] : own[i];
            }
        };
        std::vector<std::uint8_t> states(box.size.cells());
        std::vector<std::uint8_t> own_states(states.size());
        from.read_cells(channel, box, states);
        to.read_cells(channel, box, own_states);
        convert_states(states, from.world(), to.world(), channel);
        keep_own(states, own_states, cells_threshold);
        to.write_cells(channel, box, states);
        if (trails_threshold > 0 && from.world().has_trails() && to.world().has_trails()) {
            std::vector<float> trails(states.size());
            std::vector<float> own_trails(states.size());
            from.read_trails(channel, box, trails);
            to.read_trails(channel, box, own_trails);
            keep_own(trails, own_trails, trails_threshold);
            to.write_trails(channel, box, trails);
        }
    }
}

} // namespace chromalife
