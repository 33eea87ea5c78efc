#include "engine/cells/fragment/fragment_engine.hpp"

#include "core/world/support.hpp"

#include <fmt/format.h>

namespace chromalife::fragment {
namespace {

/// A ring of bytes would be larger than the trails, and an afterglow needs the cells from before the rain.
int batch_for(const World& world, const EngineOptions& options) {
    return world.has_trails() && !world.has_programs() ? std::min(options.batch.value_or(longest_fold), longest_fold)
                                                       : 1;
}

double bytes_of_texels(glm::ivec3 texels) {
    return 16.0 * texels.x * texels.y * texels.z;
}

} // namespace

std::string why_not(const World& world, const gl::Device& device) {
    if (!device.unfitness.empty()) {
        return device.unfitness + "; use --engine cpu";
    }
    if (std::string reason = chromalife::why_not(world, Way::fragment_shaders);
        !reason.empty() || world.is_unbounded()) {
        return reason;
    }
    // Views draw from it in one piece, and a program's window has a margin.
    const Index longest = device.max_texture_side - (world.has_programs() ? 2 * (world.radius() + 1) : 0);
    if (world.size.longest_side() > longest) {
        return fmt::format(
            "without compute shaders (OpenGL 4.3), this device takes at most {} cells a side; use --engine cpu",
            longest);
    }
    return "";
}

Footprint footprint(const EngineOptions& options) {
    return [options](const World& world) {
        // For compiled shaders, a frame and its image, and the driver's own needs.
        double bytes = 64 << 20;
        for (int channel = 0; channel < channel_count; ++channel) {
            // The ring, and as much as two of its slots again for a Feeder.
            bytes += (batch_for(world, options) + 3) * bytes_of_texels(Channel::texels_for(world, channel));
        }
        return bytes + bytes_of_texels(Step::window_texels(world)) +
               (world.has_trails() ? 2 * bytes_of_texels(TrailLayers::texels_for(world)) : 0);
    };
}

FragmentEngine::FragmentEngine(const World& world, const EngineOptions& options, const gl::Device& device)
    : Engine(world), device_(device), passes_(device, options.progress), batch_(batch_for(world, options)) {
    if (const std::string reason = why_not(world, device); !reason.empty()) {
        throw InputError(reason);
    }
    require_memory(world, footprint(options), options.share_of(device.free_bytes()));
    offers_ = {.trails = this, .device_images = this};
    for (int channel = 0; channel < channel_count; ++channel) {
        channels_.emplace_back(world, channel, batch_ + 1);
    }
    if (world.has_trails()) {
        trails_.emplace(this->world(), passes_);
    }
    row_counts_ = gl::Texture("counts", gl::rgba32ui, gl::ivec(world.size.height, 1, 1));
    adopt_rules();
    adopt_rates();
    sow();
}

bool FragmentEngine::can_become(const World& other) const {
    return Engine::can_become(other) && why_not(other, device_).empty() &&
           std::ranges::equal(other.rules, world().rules, {}, planes_of, planes_of);
}

void FragmentEngine::adopt_rules() {
    step_.reset();
    passes_.forget_shaders();
    step_.emplace(world(), passes_);
}

void FragmentEngine::adopt_rates() {
    if (!Feeder::is_needed(world())) {
        feeder_.reset();
    } else if (!feeder_) {
        feeder_.emplace(world(), passes_);
    }
}

void FragmentEngine::sow() {
    pending_ = 0;
    counts_on_their_way_ = {};
    for (int channel = 0; channel < channel_count; ++channel) {
        channels_[channel].sow(world(), channel);
    }
    if (trails_) {
        trails_->fold(channels_, 0, nullptr);
    }
}

void FragmentEngine::advance(std::int64_t generations) {
    for (; generations > 0; --generations) {
        step_->begin(channels_, generation());
        count_generations(1);
        if (feeder_) {
            feeder_->begin(generation());
        }
        for (int index = 0; Channel & channel : channels_) {
            step_->run(index, channel.at(), feeder_ ? feeder_->stepped(index) : channel.at(1));
            if (feeder_) {
                feeder_->run(index, channel.at(1));
            }
            channel.turn();
            ++index;
        }
        if (trails_ && ++pending_ == batch_) {
            catch_up();
        }
    }
}

void FragmentEngine::catch_up() {
    if (pending_ > 0) {
        trails_->fold(channels_, std::exchange(pending_, 0), feeder_ ? &*feeder_ : nullptr);
    }
}

void FragmentEngine::read_cells(int channel, const Box& box, std::span<std::uint8_t> states) {
    if (!box.empty()) {
        channels_[channel].read(box, states);
    }
}

void FragmentEngine::load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) {
    channels_[channel].planes() > 0 ? channels_[channel].load_plane(plane, area, groups)
                                    : Engine::load_plane(channel, plane, area, groups);
}

void FragmentEngine::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    if (!box.empty()) {
        catch_up(); // The trails must absorb the cells as they were.
        channels_[channel].write(box, states);
    }
}

void FragmentEngine::get_trails(int channel, const Box& box, std::span<float> trails) {
    if (!box.empty()) {
        catch_up();
        trails_->read(channel, box, trails);
    }
}

void FragmentEngine::put_trails(int channel, const Box& box, std::span<const float> trails) {
    if (!box.empty()) {
        catch_up();
        trails_->write(channel, box, trails);
    }
}

} // namespace chromalife::fragment
