#include "engine/cells/lenia_cpu/stepper.hpp"

#include <algorithm>

namespace chromalife::lenia_cpu {

Physics::Physics(const World& world)
    : radius(world.radius() - 1), topology(world.topology()),
      are_alike(world.has_one_rule() &&
                std::ranges::none_of(world.rules[0].as<Lenia>()->kernels,
                                     [](const Lenia::Kernel& kernel) { return kernel.route.has_value(); })) {
    PerChannel<std::int32_t> in_void{};
    for (KernelTable& table : kernel_tables(world.rules)) {
        in_void[table.target] += table.change(0);
        work += block_cells * (40 + 0.4 * table.radius * table.radius);
        kernels[table.source].emplace_back(std::move(table));
    }
    for (int channel = 0; channel < channel_count; ++channel) {
        restless[channel] = next_level(0, in_void[channel]) > 0;
    }
}

ChannelSet Physics::affected_by(ChannelSet near) const {
    ChannelSet affected = near | restless;
    for (int source = 0; source < channel_count; ++source) {
        for (std::size_t i = 0; near[source] && i < kernels[source].size(); ++i) {
            affected.set(kernels[source][i].table.target);
        }
    }
    return affected;
}

BlockStepper::BlockStepper(const Physics& physics, const BlockGrid& grid)
    : physics_(physics), grid_(grid), windows_{Window(physics.radius), Window(physics.radius), Window(physics.radius)},
      scratch_(scratch_words(windows_[0],
                             std::ssize(std::ranges::max(physics.kernels, {}, &std::vector<PairedKernel>::size)))) {}

void BlockStepper::fill_window(Window& window, Index block, const Levels& levels) const {
    const Box box = widened(grid_.box(block), {window.margin, window.margin});
    const Box needed = widened(grid_.part_in_world(block), {physics_.radius, physics_.radius});
    std::ranges::fill(window.levels, 0);
    grid_.for_each_part_seen(needed, physics_.topology, [&](Index other, const Box& part, const WorldImage& image) {
        const Box cells = intersection(part, levels.occupied[other]);
        if (cells.empty()) {
            return;
        }
        for_each_row(cells, [&, stored = grid_.box(other)](Point first) {
            const std::uint8_t* const row = &levels.blocks[other][stored.offset_of(first)];
            std::uint8_t* const seen = &window.levels[box.offset_of(image.place_of(first))];
            if (image.step.x > 0) {
                std::copy_n(row, cells.size.width, seen);
            } else {
                std::reverse_copy(row, row + cells.size.width, seen + 1 - cells.size.width);
            }
        });
    });
}

void BlockStepper::step(Index block, ChannelSet near, const PerChannel<Levels>& present, PerChannel<Levels>& next) {
    const ChannelSet affected = physics_.affected_by(near);
    PerChannel<std::int32_t> from_empty_sources{};
    for (int source = 0; source < channel_count; ++source) {
        for (const PairedKernel& kernel : physics_.kernels[source]) {
            from_empty_sources[kernel.table.target] += near[source] ? 0 : kernel.table.change(0);
        }
    }
    for (int channel = 0; channel < channel_count; ++channel) {
        if (affected[channel]) {
            changes_[channel].fill(from_empty_sources[channel]);
        }
    }

    for (int source = 0; source < channel_count; ++source) {
        if (!near[source]) {
            continue;
        }
        fill_window(windows_[source], block, present[source]);
        // A creature of one channel lives in all three.
        if (physics_.are_alike && source > 0 && near[source - 1] &&
            windows_[source].levels == windows_[source - 1].levels) {
            changes_[source] = changes_[source - 1];
        } else {
            add_changes(windows_[source], physics_.kernels[source], scratch_.data(), changes_);
        }
    }

    for (int channel = 0; channel < channel_count; ++channel) {
        if (affected[channel]) {
            apply_changes(present[channel].blocks[block], changes_[channel], next[channel].blocks[block]);
            next[channel].survey(grid_, block);
        } else {
            next[channel].clear(block);
        }
    }
}

} // namespace chromalife::lenia_cpu
