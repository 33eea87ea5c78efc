#include "system/gl/queue.hpp"

#include "core/base/geometry.hpp"
#include "system/gl/texture.hpp"

namespace chromalife::gl {
namespace {

/// As in invocation.glsl.
constexpr std::int64_t group_size = 128;
constexpr std::int64_t max_groups_per_axis = 65'535;

/// A gigabyte of traffic: some 50 ms on the slowest integrated chips.
constexpr std::int64_t accesses_per_submission = 1 << 26;
/// Some 10 ms on a software renderer.
constexpr std::int64_t accesses_per_piece = 1 << 21;
/// What a dispatch costs however small it is.
constexpr std::int64_t overhead = 1 << 16;
constexpr std::size_t max_waiting_submissions = 3;

} // namespace

void Queue::dispatch(Uniforms& uniforms, glm::ivec3 extent, std::int64_t accesses, Lanes lanes) {
    const int patch_shift = lanes == Lanes::patch ? 2 : 0;
    uniforms.set("extent", glm::ivec2(extent)).set("patch_shift", patch_shift);
    const std::int64_t invocations = extent.x * round_up(extent.y, 1 << patch_shift);
    const std::int64_t groups = (invocations + group_size - 1) / group_size;
    const std::int64_t group_accesses = group_size * extent.z * accesses;
    const std::int64_t at_once =
        splits_dispatches_ ? std::clamp<std::int64_t>(accesses_per_piece / group_accesses, 8, max_groups_per_axis)
                           : groups;
    if (groups == 0) {
        await_earlier(); // The next dispatch may count on this one's barrier.
    }
    for (std::int64_t first = 0; first < groups; first += at_once) {
        const std::int64_t count = std::min(at_once, groups - first);
        const std::int64_t rows = ceil_div(count, max_groups_per_axis);
        overlaps_ = overlaps_ || first > 0;
        uniforms.set("first_invocation", static_cast<unsigned>(first * group_size));
        dispatch_groups(ivec(ceil_div(count, rows), rows, extent.z), count * group_accesses);
    }
}

void Queue::publish() {
    if (!std::exchange(is_published_, true)) {
        barrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    }
}

void Queue::dispatch_groups(glm::ivec3 groups, std::int64_t accesses) {
    await_earlier();
    glDispatchCompute(groups.x, groups.y, groups.z);
    count_work(accesses);
}

void Queue::dispatch_indirect(const Buffer& sizes, std::int64_t index, std::int64_t most_accesses) {
    await_earlier(GL_COMMAND_BARRIER_BIT);
    sizes.bind_dispatches();
    glDispatchComputeIndirect(index * GLintptr{sizeof(glm::uvec3)});
    count_work(most_accesses);
}

void Queue::await_earlier(GLbitfield further_uses) {
    if (!std::exchange(overlaps_, false)) {
        barrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT |
                further_uses);
    }
}

void Queue::count_work(std::int64_t accesses) {
    is_published_ = false;
    if (progress_) {
        progress_(std::nullopt);
    }
    unsent_accesses_ += accesses + overhead;
    if (unsent_accesses_ < accesses_per_submission) {
        return;
    }
    unsent_accesses_ = 0;
    submissions_.emplace_back();
    if (submissions_.size() > max_waiting_submissions) {
        if (!submissions_.front().passed()) {
            submissions_.front().wait(progress_);
        }
        submissions_.pop_front();
    }
}

} // namespace chromalife::gl
