#include "simulation/simulator/bookmark.hpp"

#include "formats/checkpoint.hpp"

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

WorldState::WorldState(DevicePlanes& planes, EngineMaker make_like)
    : on_device_(planes.keep_planes()), make_like_(std::move(make_like)) {}

void WorldState::write_into(Engine& engine) const {
    if (on_device_) {
        const auto put_into = [this](DevicePlanes* planes) {
            if (planes == nullptr || !are_laid_out_alike(on_device_->planes, planes->planes())) {
                return false;
            }
            planes->take_planes(on_device_->planes);
            return true;
        };
        if (put_into(engine.device_planes())) {
            return;
        }
        const std::unique_ptr<Engine> unpacker = make_like_();
        if (!put_into(unpacker->device_planes())) {
            throw InputError("the device has too little memory left to go back to that generation");
        }
        WorldState(*unpacker).write_into(engine);
        return;
    }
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
    return (on_device_ ? on_device_->bytes : 0) + std::ssize(checkpoint_) +
           channel_count * (std::ssize(cells_[0]) + 4 * std::ssize(trails_[0]));
}

std::int64_t WorldState::bytes_for(const World& world) {
    return channel_count * world.size.cells() * (world.has_trails() ? 5 : 1);
}

} // namespace chromalife
