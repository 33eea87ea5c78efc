#include "engine/cells/gpu/block_lists.hpp"

#include "system/gl/texture.hpp"

namespace chromalife::gpu {
namespace {

constexpr Index rim_stamps = 4;
constexpr Index word_bytes = sizeof(std::uint32_t);

/// Regions at the far edges stick out, so their lists can have this much more room than there are blocks.
constexpr Index most_room_for_block = 2;

} // namespace

BlockLists::BlockLists(const World& world, const Plan& plan, std::vector<Channels> runs, gl::ProgramCache& programs)
    : world_(world.size), joins_(world.topology().x.is_loop, world.topology().y.is_loop, world.topology().is_twisted()),
      grid_(grid_of(plan)), region_{world.has_trails() ? plan.tile_width / block_size.width : grid_.width,
                                    ceil_div(plan.band_rows, block_size.height)},
      runs_(std::move(runs)), programs_(programs) {
    stamps_.reserve((rim_stamps + channel_count * grid_.cells()) * word_bytes, GL_DYNAMIC_COPY);
    entries_.reserve(channel_count * plan.bands() * regions_in_band() * region_.cells() * word_bytes, GL_DYNAMIC_COPY);
    edits_.reserve(word_bytes, GL_STREAM_DRAW);
    programs_.use({"sleep_wake.comp", {}}); // Now, and not in the middle of a stroke.
}

Size BlockLists::grid_of(const Plan& plan) {
    return {plan.groups(), ceil_div(plan.sheet.height, block_size.height)};
}

double BlockLists::bytes_needed(const Plan& plan) {
    return static_cast<double>((1 + most_room_for_block) * channel_count * grid_of(plan).cells() * word_bytes);
}

bool BlockLists::fit(const Plan& plan) {
    GLint64 most_bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &most_bytes);
    return most_room_for_block * channel_count * grid_of(plan).cells() * word_bytes <= most_bytes;
}

gl::Uniforms& BlockLists::bind_stamps(gl::Uniforms& uniforms) const {
    stamps_.bind_storage(0);
    return uniforms.set("world_size", gl::ivec(world_.width, world_.height))
        .set("horizon", list_horizon)
        .set("joins", joins_)
        .set("first_stamp", first_stamp_)
        .set("latest_asleep", latest_asleep_);
}

void BlockLists::start_over(gl::Queue& queue, SleepClock::Time stamp) {
    first_stamp_ = stamp;
    latest_asleep_ = 0;
    stamps_.assign(std::vector<std::int32_t>(rim_stamps), GL_DYNAMIC_COPY);
    edits_.bind_storage(3);
    run_survey(queue, programs_.use({"sleep_survey.comp", {}}).set("starts_over", 1).set("counts_restless", 0));
}

void BlockLists::stamp(gl::Queue& queue, const std::vector<std::uint32_t>& blocks, SleepClock::Time stamp) {
    edits_.assign(blocks, GL_STREAM_DRAW);
    edits_.bind_storage(3);
    queue.dispatch(bind_stamps(programs_.use({"sleep_wake.comp", {}})).set("stamp", stamp),
                   gl::ivec(std::ssize(blocks), 1, 1), 1);
}

void BlockLists::survey(gl::Queue& queue, SleepClock::Time latest_asleep, const gl::Buffer* count,
                        SleepClock::Time stamp) {
    latest_asleep_ = latest_asleep;
    (count != nullptr ? *count : edits_).bind_storage(3);
    run_survey(queue, programs_.use({"sleep_survey.comp", {}})
                          .set("starts_over", 0)
                          .set("counts_restless", count != nullptr ? 1 : 0)
                          .set("stamp", stamp));
}

void BlockLists::run_survey(gl::Queue& queue, gl::Uniforms& uniforms) {
    const Index lists = channel_count * regions_in_band() * ceil_div(grid_.height, region_.height);
    headers_.assign(std::vector(2 * lists, glm::uvec3(0, 1, 1)), GL_DYNAMIC_COPY);
    entries_.bind_storage(6);
    headers_.bind_storage(2);
    glm::ivec3 run_of_channel(-1);
    for (const auto [first, count] : runs_) {
        for (int channel = first; channel < first + count; ++channel) {
            run_of_channel[channel] = first;
        }
    }
    queue.dispatch(bind_stamps(uniforms)
                       .set("list_room", region_.cells())
                       .set("region_size", gl::ivec(region_.width, region_.height))
                       .set("run_of_channel", run_of_channel),
                   gl::ivec(grid_.width, grid_.height, channel_count), 2);
}

void BlockLists::dispatch(gl::Queue& queue, gl::Uniforms& uniforms, Index region, Channels run, bool by_groups,
                          std::int64_t block_accesses) const {
    const Index list = channel_count * region + run.first;
    entries_.bind_storage(6);
    headers_.bind_storage(2);
    uniforms.set("list", list).set("list_room", region_.cells());
    const auto most_accesses = static_cast<double>(run.count * region_.cells() * block_accesses);
    queue.dispatch_indirect(headers_, 2 * list + (by_groups ? 1 : 0),
                            static_cast<std::int64_t>(expected_share * most_accesses));
}

} // namespace chromalife::gpu
