// What the CpuEngine spares itself: blocks that sleep, and channels that are blank or equal.
#include "engine/cells/cpu/cpu_engine.hpp"

#include <cstring>

namespace chromalife::cpu {

void CpuEngine::replace_sleepers() {
    earlier_updates_slept_ = updates_slept();
    for (int channel = 0; channel < channel_count; ++channel) {
        sleepers_[channel].reset();
        if (sleeps() && likeness().is_stepped(channel) && !world().is_coupled() &&
            can_step_blocks(world().rules[channel])) {
            sleepers_[channel].emplace(world(), layout_, rules_[channel], threads_);
        }
    }
}

void CpuEngine::step_sleepers(Run& run) {
    std::erase_if(run.channels, [&](int channel) {
        const auto plane = [&](int generation, int index) {
            return index == 0 ? cells(channel, slots_ahead(run, generation))
                              : ages(channel, generation) + (index - 1) * layout_.plane_words;
        };
        const ChannelPlanes planes{std::ref(plane), run.fills_ring ? plan().slots() : 0};
        return sleepers_[channel] && sleepers_[channel]->step(planes, run.generations, is_sleep_forced());
    });
}

bool CpuEngine::has_sleepers() const {
    return std::ranges::any_of(sleepers_, [](const auto& sleeper) { return sleeper && sleeper->is_on(); });
}

void CpuEngine::wake(int channel, const Box& cells) {
    if (sleepers_[channel]) {
        sleepers_[channel]->wake(cells);
    }
}

void CpuEngine::wake_all() {
    for (std::optional<Sleeper>& sleeper : sleepers_) {
        if (sleeper) {
            sleeper->wake_all();
        }
    }
}

double CpuEngine::restless_share() const {
    double sum = 0;
    int channels = 0;
    for (int channel = 0; channel < channel_count; ++channel) {
        if (likeness().is_stepped(channel)) {
            sum += sleepers_[channel] ? sleepers_[channel]->restless_share() : 1;
            ++channels;
        }
    }
    return sum / channels;
}

double CpuEngine::updates_slept() {
    double updates = earlier_updates_slept_;
    for (const std::optional<Sleeper>& sleeper : sleepers_) {
        updates += sleeper ? sleeper->updates_slept() : 0;
    }
    return updates;
}

ChannelComparison CpuEngine::compare_channels() {
    const auto contents_of = [&](int channel) {
        std::vector<std::span<const std::byte>> contents;
        for (int plane = 0; plane <= age_planes(world().rules[channel]); ++plane) {
            contents.push_back(
                std::as_bytes(std::span(plane_at(channel, plane), layout_.layers * layout_.layer_words)));
        }
        if (world().has_trails()) {
            contents.push_back(std::as_bytes(std::span(trails_at(channel), trail_sheet().size.cells())));
        }
        return contents;
    };
    const auto are_equal = [](std::span<const std::byte> some, std::span<const std::byte> others) {
        return some.size() == others.size() && std::memcmp(some.data(), others.data(), some.size()) == 0;
    };
    const auto is_zero = [&](std::span<const std::byte> bytes) {
        return bytes.front() == std::byte{0} && are_equal(bytes.first(bytes.size() - 1), bytes.subspan(1));
    };
    ChannelComparison comparison;
    for (int channel = 0; channel < channel_count; ++channel) {
        comparison.is_blank[channel] = std::ranges::all_of(contents_of(channel), is_zero);
        comparison.are_others_equal[channel] = std::ranges::equal(
            contents_of((channel + 1) % channel_count), contents_of((channel + 2) % channel_count), are_equal);
    }
    return comparison;
}

void CpuEngine::fill_twins() {
    for (int channel = 0; channel < channel_count; ++channel) {
        if (!likeness().is_twin(channel)) {
            continue;
        }
        for (int plane = 0; plane <= age_planes(world().rules[channel]); ++plane) {
            const Word* const source = plane_at(channel, plane);
            std::copy_n(source, layout_.layers * layout_.layer_words,
                        own_planes(channel) + (source - own_planes(likeness().source[channel])));
        }
        if (const Index trails = trail_sheet().size.cells(); world().has_trails()) {
            std::copy_n(trails_at(channel), trails, trails_.data() + channel * trails);
        }
    }
}

void CpuEngine::adopt_likeness() {
    for (int channel = 0; channel < channel_count; ++channel) {
        if (likeness().is_blank[channel]) {
            const Index planes = plan().slots() + stored_age_planes(world().rules[channel]);
            std::fill_n(own_planes(channel), planes * layout_.plane_words, 0);
        }
    }
    replace_sleepers();
}

} // namespace chromalife::cpu
