// What the GpuEngine spares itself: blocks that sleep, and channels that are blank or equal.
#include "engine/cells/gpu/gpu_engine.hpp"

namespace chromalife::gpu {

bool GpuEngine::can_sleep() const {
    return sleeps() && (is_sleep_forced() || Sleeper::is_large_enough(world(), device_)) && step_->can_sleep() &&
           BlockLists::fit(plan());
}

void GpuEngine::wake_all() {
    if (sleeper_) {
        sleeper_->wake_all();
    }
}

void GpuEngine::copy_to_twins(bool cells, bool trails) {
    for (int channel = 0; channel < channel_count; ++channel) {
        if (likeness().is_twin(channel) && cells) {
            cells_.copy_channel(slot(), likeness().source[channel], channel);
        }
        if (likeness().is_twin(channel) && trails && trails_) {
            trails_->copy_channel(likeness().source[channel], channel);
        }
    }
}

void GpuEngine::fill_twins() {
    copy_to_twins(true, true);
}

void GpuEngine::show_twins(bool with_trails) {
    if (!likeness().has_twins()) {
        return;
    }
    if (with_trails) {
        complete_trails();
    }
    const bool lacks_cells = std::exchange(twin_cells_revision_, revision()) != revision();
    const bool lacks_trails = with_trails && std::exchange(twin_trails_revision_, revision()) != revision();
    if (lacks_cells && !is_leaping()) {
        // Copying them this often would cost more than stepping them.
        const std::optional<std::int64_t> last = std::exchange(twins_shown_at_, generation());
        if (last && generation() > *last && generation() - *last < max_batch) {
            part_channels();
            return;
        }
    }
    copy_to_twins(lacks_cells, lacks_trails);
}

void GpuEngine::adopt_likeness() {
    twin_cells_revision_ = twin_trails_revision_ = -1;
    twins_shown_at_.reset();
    compile_rules();
    for (int channel = 0; channel < channel_count; ++channel) {
        if (likeness().is_blank[channel]) {
            cells_.repeat_in_ring(slot(), channel);
        }
    }
}

} // namespace chromalife::gpu
