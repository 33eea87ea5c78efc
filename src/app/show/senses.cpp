#include "app/show/senses.hpp"

#include "core/world/stencils.hpp"
#include "core/world/support.hpp"

#include <fmt/format.h>

#include <utility>

namespace chromalife::viewer {
namespace {

bool is_camera(const LiveVideo& video) {
    return video.order().is_camera();
}

/// Empty if the world can take such stencils.
std::string obstacle_to(const LiveVideo::Order& order, const Simulator& simulator) try {
    check_suits(simulator.world(), Way::stencils);
    std::ranges::for_each(order.kinds, [&](StencilKind kind) { check_room_for(kind, simulator.world().size); });
    return simulator.engine().kept_trails() == KeepTrails::all
               ? ""
               : "live frames need all trails kept; give --keep-trails all, or a smaller --size";
} catch (const InputError& error) {
    return error.what();
}

} // namespace

void Senses::listen(const std::string& name) {
    if (sound_ && sound_->name() == name) { // A card takes one listener at a time.
        return;
    }
    auto input = std::make_unique<remote::SoundInput>(name);
    pulses_.emplace(session_, bindings_file_);
    sound_ = std::move(input);
    was_connected_ = true;
    session_.messages().tell("listening to " + sound_->name());
}

void Senses::stop_listening() {
    pulses_.reset();
    sound_.reset();
}

void Senses::watch(LiveVideo::Order order) {
    if (const std::string obstacle = obstacle_to(order, simulator_); !obstacle.empty()) {
        throw InputError(obstacle);
    }
    videos_.emplace_back(std::move(order));
    take_frames();
}

void Senses::stop_camera() {
    videos_.remove_if(is_camera);
    take_frames();
}

const LiveVideo* Senses::camera() const {
    const auto found = std::ranges::find_if(videos_, is_camera);
    return found != videos_.end() ? &*found : nullptr;
}

void Senses::take_frames() {
    Stencils stencils;
    std::string obstacle;
    for (LiveVideo& video : videos_) {
        if (const std::string own = obstacle_to(video.order(), simulator_); own.empty()) {
            stencils = laid_over(video.stencils_for(simulator_.world().size), stencils);
        } else {
            obstacle = own;
        }
    }
    simulator_.live_input.stencils = stencils;
    if (std::exchange(told_obstacle_, obstacle) != obstacle && !obstacle.empty()) {
        session_.messages().tell("this scene runs without the live frames: " + obstacle);
    }
}

void Senses::pass_on_to(Simulator& other) const {
    LiveInput& input = other.live_input;
    input.loudness = simulator_.live_input.loudness;
    input.stencils = {};
    for (const LiveVideo& video : videos_) {
        if (obstacle_to(video.order(), other).empty()) {
            input.stencils = laid_over(video.stencils_for_other(other.world().size), input.stencils);
        }
    }
}

bool Senses::update() {
    take_frames();
    for (LiveVideo& video : videos_) {
        if (const std::string news = video.take_news(); !news.empty()) {
            session_.messages().tell(news);
        }
    }
    if (!sound_) {
        return false;
    }
    if (const bool is_connected = sound_->is_connected(); std::exchange(was_connected_, is_connected) != is_connected) {
        session_.messages().tell(
            fmt::format("the sound input {} {}", sound_->name(), is_connected ? "is back" : "is gone; waiting for it"));
    }
    const PerBand<std::uint8_t> loudness = sound_->loudness();
    return std::exchange(simulator_.live_input.loudness, loudness) != loudness;
}

} // namespace chromalife::viewer
