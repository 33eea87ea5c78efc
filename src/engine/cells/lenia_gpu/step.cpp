#include "engine/cells/lenia_gpu/step.hpp"

#include "core/rules/lenia_tables.hpp"
#include "engine/cells/lenia_gpu/shaders.hpp"

#include <utility>

namespace chromalife::lenia_gpu {
namespace {

/// Neighbors fetch the same texels, so this many fetches count as one trip to memory.
constexpr Index fetches_per_access = 4;
/// Some 50 ms on the slowest integrated chips.
constexpr Index fetches_per_shift = Index{1} << 28;
constexpr Index most_work_groups = 65'535;
constexpr Index task_invocations = block_side * block_side / 8;

/// As in lenia_step.comp.
struct KernelRecord {
    std::int32_t source;
    std::int32_t rows;
    std::int32_t first_weights;
    std::int32_t first_change;
    std::int32_t lowest_sum;
    std::int32_t highest_sum;
    std::int32_t shift;
};

void append_weights(std::vector<glm::ivec4>& words, const KernelTable& table) {
    for (int y = 0; y <= table.radius; ++y) {
        int end = table.radius + 1;
        while (end > 0 && table.weight(end - 1, y) == 0) {
            --end;
        }
        words.emplace_back(static_cast<int>(ceil_div(end, 4)));
        for (int x = 0; x < end; x += 4) {
            words.emplace_back(table.weight(x, y), table.weight(x + 1, y), table.weight(x + 2, y),
                               table.weight(x + 3, y));
        }
    }
}

template <typename Value>
std::int32_t count_of(const std::vector<Value>& values) {
    return static_cast<std::int32_t>(values.size());
}

} // namespace

Step::Step(const World& world, const Tiling& tiling, gl::ProgramCache& programs, gl::Queue& queue)
    : programs_(programs), queue_(queue), radius_(world.radius() - 1), margins_(world, tiling, radius_) {
    upload_kernels(world);
    shift_tasks_ = std::clamp<Index>(fetches_per_shift / task_fetches_, 1, most_work_groups);
    const Index blocks = squares_touching(tiling.box(0), block_side).size.cells();
    tasks_.assign(std::vector<std::uint32_t>(channel_count * blocks), GL_DYNAMIC_COPY);
}

void Step::upload_kernels(const World& world) {
    const std::vector<KernelTable> tables = kernel_tables(world.rules);
    // No buffer may be empty, and it may be that no kernel feeds any channel.
    std::vector<KernelRecord> kernels(1);
    std::vector<glm::ivec4> weights{glm::ivec4(0)};
    std::vector<std::int32_t> changes(1);
    for (int channel = 0; channel < channel_count; ++channel) {
        const Index earlier_words = std::ssize(weights);
        std::int32_t in_void = 0;
        first_kernel_[channel] = count_of(kernels);
        for (const KernelTable& table : tables) {
            if (table.target == channel) {
                kernels.push_back({table.source, table.radius + 1, count_of(weights), count_of(changes),
                                   table.lowest_sum, table.highest_sum, table.shift});
                append_weights(weights, table);
                changes.insert(changes.end(), table.changes.begin(), table.changes.end());
                sources_[channel] |= 1U << table.source;
                in_void += table.change(0);
            }
        }
        end_kernel_[channel] = count_of(kernels);
        grows_from_nothing_ = grows_from_nothing_ || next_level(0, in_void) > 0;
        // Four for each word of weights, and as if eight more words for the levels and the trails.
        task_fetches_ = std::max(task_fetches_, task_invocations * 4 * (std::ssize(weights) - earlier_words + 8));
    }
    kernels_.assign(kernels, GL_STATIC_DRAW);
    weights_.assign(weights, GL_STATIC_DRAW);
    changes_.assign(changes, GL_STATIC_DRAW);
}

Index Step::survey(const Tile& tile, std::uint32_t tick) {
    const Size blocks = tile.blocks();
    const Index shifts = ceil_div(channel_count * blocks.cells(), shift_tasks_);
    const Index reach = ceil_div(radius_, block_side);
    shifts_.assign(std::vector<glm::uvec3>(shifts, {0, 1, 1}), GL_DYNAMIC_COPY);
    shifts_.bind_storage(3);
    queue_.dispatch(tile.bind(programs_.use({"lenia_survey.comp", {}}), tick)
                        .set("shift_tasks", shift_tasks_)
                        .set("reach", reach)
                        .set("sources", sources_)
                        .set("takes_all", tile.is_disturbed || grows_from_nothing_ ? 1 : 0),
                    gl::ivec(blocks.width, blocks.height, channel_count), (2 * reach + 1) * (2 * reach + 1));
    return shifts;
}

void Step::step_blocks(const World& world, const Tile& tile, Index shifts, std::uint32_t tick) {
    gl::Uniforms& uniforms = tile.bind_for_step(programs_.use(step_shader_for("lenia_step.comp", world)), world, tick);
    uniforms.set("first_kernel", first_kernel_).set("end_kernel", end_kernel_);
    const Index most_tasks = std::min(shift_tasks_, channel_count * tile.blocks().cells());
    for (Index shift = 0; shift < shifts; ++shift) {
        uniforms.set("first_task", shift * shift_tasks_);
        if (shift > 0) {
            queue_.overlap_next();
        }
        queue_.dispatch_indirect(shifts_, shift, most_tasks * task_fetches_ / fetches_per_access);
    }
}

void Step::run(const World& world, std::span<Tile> tiles, std::uint32_t tick, const gl::Tally& blocks_stepped) {
    margins_.fill(world, tiles, tick, programs_, queue_);
    tasks_.bind_storage(2);
    kernels_.bind_storage(4);
    weights_.bind_storage(5);
    changes_.bind_storage(6);
    for (Tile& tile : tiles) {
        blocks_stepped.bind();
        step_blocks(world, tile, survey(tile, tick), tick);
        std::swap(tile.levels, tile.next_levels);
        tile.is_disturbed = false;
    }
}

} // namespace chromalife::lenia_gpu
