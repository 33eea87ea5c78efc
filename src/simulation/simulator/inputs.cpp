// How a Simulator follows what is no part of its settings: the frames of videos, and live input.

#include "core/world/stencils.hpp"
#include "simulation/simulator/simulator.hpp"

#include <utility>

namespace chromalife {

void Simulator::follow_inputs() {
    // What was heard and seen is not kept. A replay does without the sound, and with the newest frames, since cells
    // that had lived beside a mask would leave trails there.
    const bool is_live = replay_end_ ? !live_input.stencils.empty() : live_input.changes_world();
    if (!std::exchange(was_live_, is_live) && !is_live && !world().stencils.has_videos()) {
        return;
    }
    Settings next = settings();
    Stencils& stencils = next.world.stencils;
    for (const StencilKind kind : stencil_kinds) {
        if (const auto& video = stencils.videos.at(static_cast<std::size_t>(kind))) {
            std::shared_ptr frame = video->frame_at(scene_.timeline.script.video_time_of(generation() + 1));
            if (frame.get() != picture_of(video_frames_, kind)) {
                set_stencil(video_frames_, kind, std::move(frame), video->is_inverted, world().size);
            }
        }
    }
    stencils = laid_over(video_frames_, stencils);
    if (is_live) {
        for (const Pulse& pulse : replay_end_ ? std::span<const Pulse>() : live_input.all_pulses()) {
            pulse.apply(next, live_input.loudness_of(pulse));
        }
        stencils = laid_over(live_input.stencils, stencils);
        influence_ = std::max(influence_, live_input.stencils.empty() ? Influence::sound : Influence::camera);
    }
    engine_->change(next.world);
}

View Simulator::live_view() const {
    Settings shown{{}, settings().view};
    for (const Pulse& pulse : live_input.all_pulses()) {
        if (pulse.is_of_view()) {
            pulse.apply(shown, live_input.loudness_of(pulse));
        }
    }
    return shown.view;
}

} // namespace chromalife
