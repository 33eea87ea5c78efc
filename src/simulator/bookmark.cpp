#include "simulator/bookmark.hpp"

#include "io/checkpoint.hpp"

namespace chromalife {

WorldState::WorldState(Engine& engine) {
    if (engine.unbounded() != nullptr) {
        io::write_checkpoint(engine, "", false, [&](std::string_view bytes) { checkpoint_ += bytes; });
        return;
    }
    const Box all = whole(engine.world().size);
    for (int channel = 0; channel < channel_count; ++channel) {
        cells_[channel].resize(all.size.cells());
        engine.read_cells(channel, all, cells_[channel]);
        if (engine.world().has_trails()) {
            trails_[channel].resize(all.size.cells());
            engine.read_trails(channel, all, trails_[channel]);
        }
    }
}

void WorldState::write_into(Engine& engine) const {
    if (!checkpoint_.empty()) {
        io::restore_checkpoint(checkpoint_, engine.world(), engine);
        return;
    }
    const Box all = whole(engine.world().size);
    for (int channel = 0; channel < channel_count; ++channel) {
        engine.write_cells(channel, all, cells_[channel]);
        if (engine.world().has_trails()) {
            engine.write_trails(channel, all, trails_[channel]);
        }
    }
}

std::int64_t WorldState::bytes() const {
    return std::ssize(checkpoint_) + channel_count * (std::ssize(cells_[0]) + 4 * std::ssize(trails_[0]));
}

std::int64_t WorldState::bytes_for(const World& world) {
    return channel_count * world.size.cells() * (world.has_trails() ? 5 : 1);
}

} // namespace chromalife
