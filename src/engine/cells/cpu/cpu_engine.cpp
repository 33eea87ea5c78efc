#include "engine/cells/cpu/cpu_engine.hpp"

#include "core/world/stencils.hpp"
#include "engine/cells/cpu/parallel.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif

#include <atomic>
#include <cstring>

namespace chromalife::cpu {
namespace {

Index plane_words_needed(const World& world, const Plan& plan) {
    const Layout layout(world);
    Index planes = channel_count * plan.slots();
    for (const Rule& rule : world.rules) {
        planes += stored_age_planes(rule);
    }
    return planes * layout.plane_words + 2 * layout.guard_words();
}

/// The trails stored for a row. The fold takes whole groups, which would multiply the memory of a narrow world.
Index trail_row_cells(Index width) {
    return width < word_cells ? width : round_up(width, group_cells);
}

Index trails_needed(const World& world, const Plan& plan) {
    return world.has_trails() ? channel_count * trail_row_cells(plan.sheet.width) * plan.sheet.height : 0;
}

double sleep_bytes(const World& world) {
    const auto blocks = static_cast<double>(squares_touching(whole(world.size), block_side).size.cells());
    return world.dimensions() == 2 ? blocks * channel_count * Sleeper::bytes_for_block : 0;
}

} // namespace

int available_threads() {
#ifdef _OPENMP
    return threads_within(omp_get_max_threads(), platform::cpu_quota());
#else
    return 1;
#endif
}

Threads threads_for(const EngineOptions& options) {
    return {options.threads.value_or(available_threads()), options.threads.has_value(), options.progress};
}

std::string device_name() {
    return platform::processor_name() + " (" + simd_name() + ")";
}

Capacity CpuEngine::capacity(const EngineOptions& options) {
    const int threads = options.threads.value_or(available_threads());
    const auto bytes_needed = [threads](const World& world, const Plan& plan) {
        const Layout layout(world);
        double scratch = 0;
        for (const Rule& rule : world.rules) {
            scratch = std::max(scratch, scratch_bytes(layout, rule));
        }
        // A thread's stack counts against a limit on address space, and outputs need their buffers.
        return static_cast<double>(plane_words_needed(world, plan)) * sizeof(Word) +
               static_cast<double>(trails_needed(world, plan)) * sizeof(float) + threads * (scratch + (8 << 20)) +
               sleep_bytes(world) + (64 << 20);
    };
    // A tile is only the unit of folding here, and whole rows stream best.
    return {.free_bytes = platform::free_memory(),
            .tile_width = max_side_2d,
            .tile_height = 128,
            .band_height = 128,
            .max_side = max_side_2d,
            .max_band_bytes = std::int64_t{1} << 40,
            .bytes_needed = bytes_needed};
}

CpuEngine::CpuEngine(const World& world, const EngineOptions& options)
    : PackedEngine(world, make_plan(world, options, capacity(options)), options), threads_(threads_for(options)),
      layout_(world), seams_(layout_), planes_(plane_words_needed(world, plan())),
      trails_(trails_needed(world, plan())) {
    for (int channel = 1; channel < channel_count; ++channel) {
        first_plane_[channel] =
            first_plane_[channel - 1] + plan().slots() + stored_age_planes(world.rules[channel - 1]);
    }
    // Padding is never written again, and must count as dead.
    const Index words = plane_words_needed(world, plan());
    parallel_for(ceil_div(words, task_cells), threads_, static_cast<double>(words) * visit_work, [&](Index task) {
        std::fill_n(planes_.data() + task * task_cells, std::min(task_cells, words - task * task_cells), 0);
    });
    compile_rules();
    prepare_rates();
    sow_soup();
    start_trails();
}

Word* CpuEngine::own_planes(int channel) const {
    return planes_.data() + layout_.guard_words() + first_plane_[channel] * layout_.plane_words;
}

Word* CpuEngine::cells(int channel, int offset) const {
    return own_planes(likeness().source[channel]) + slot(offset) * layout_.plane_words;
}

Word* CpuEngine::plane_at(int channel, int plane) const {
    return plane == 0 ? cells(channel) : ages(channel) + (plane - 1) * layout_.plane_words;
}

Word* CpuEngine::ages(int channel, int offset) const {
    const int first = first_age_plane(world().rules[channel], (parity_ + offset) & 1);
    return cells(channel) + (plan().slots() - slot() + first) * layout_.plane_words;
}

Box CpuEngine::trail_sheet() const {
    return whole({trail_row_cells(layout_.width), plan().sheet.height});
}

float* CpuEngine::trails_at(int channel) const {
    return trails_.data() + likeness().source[channel] * trail_sheet().size.cells();
}

double CpuEngine::stored_cells() const {
    return static_cast<double>(layout_.layers * layout_.layer_words * word_cells);
}

void CpuEngine::compile_rules() {
    layout_ = Layout(world());
    seams_ = Seams(layout_);
    rules_ = std::vector<CompiledRule>(world().rules.begin(), world().rules.end());
    border_ = layout_.topology.is_twisted() ? std::optional(Border(world())) : std::nullopt;
    replace_sleepers();
}

void CpuEngine::prepare_rates() {
    rates_ = std::make_unique<TrailRates>(world());
    trail_rest_ = trail_rest(world());
}

void CpuEngine::sow_row(const SoupRecipe& soup, Index row) const {
    Word* const words = cells(soup.channel) + layout_.row_offset(row);
    Point cell{0, row % world().size.height, row / world().size.height};
    const Index first_whole = round_up(soup.box.origin.x, group_cells);
    const Index whole_groups = soup.patch == 0 && soup.box.contains(soup.in_whole({soup.box.origin.x, cell.y, cell.z}))
                                   ? (soup.box.end().x - first_whole) / group_cells
                                   : 0;
    while (cell.x < layout_.width) {
        if (cell.x == first_whole && whole_groups > 0) {
            cpu::sow(
                {soup.seed, soup.channel, soup.in_whole(cell), whole_groups, soup.lowest, words + cell.x / word_cells});
            cell.x += whole_groups * group_cells;
        } else {
            std::memcpy(words + cell.x / word_cells, soup.group(cell).data(), sizeof(CellGroup));
            cell.x += group_cells;
        }
    }
}

void CpuEngine::for_each_piece(const std::function<void(int channel, const Box& area)>& visit) const {
    const std::vector<Box> pieces = chunks(trail_sheet(), task_cells);
    const double work = static_cast<double>(channel_count * world().size.cells()) * visit_work;
    parallel_for(std::ssize(pieces) * channel_count, threads_, work, [&](Index task) {
        visit(static_cast<int>(task / std::ssize(pieces)), pieces[task % std::ssize(pieces)]);
    });
}

void CpuEngine::sow_soup() {
    for_each_piece([&](int channel, const Box& area) {
        const SoupRecipe soup(world(), channel);
        for (Index row = area.origin.y; row < area.end().y; ++row) {
            sow_row(soup, row);
            for (int plane = 1; plane <= age_planes(world().rules[channel]); ++plane) {
                std::fill_n(plane_at(channel, plane) + layout_.row_offset(row), layout_.row_words, 0);
            }
        }
    });
}

// From zero, one generation leaves v1 under the living.
void CpuEngine::place_trails() {
    const TrailRates rates({.v1 = world().v1});
    for_each_piece([&](int channel, const Box& area) {
        std::fill_n(trails_at(channel) + trail_sheet().offset_of(area.origin), area.size.cells(), 0.0F);
        fold_rows(channel, area, std::array<const Word*, 2>{cells(channel), cells(channel)}, rates);
    });
}

void CpuEngine::apply_mask() {
    for (int channel = 0; channel < channel_count; ++channel) {
        for (int plane = 0; plane <= age_planes(world().rules[channel]) && likeness().is_stepped(channel); ++plane) {
            for (Index y = 0; y < world().size.height; ++y) {
                Word* word = plane_at(channel, plane) + layout_.row_offset(y);
                for (const CellGroup& open : world().stencils.mask->row(y)) {
                    *word++ &= Word{open[1]} << 32 | open[0];
                    *word++ &= Word{open[3]} << 32 | open[2];
                }
            }
        }
    }
}

void CpuEngine::land_rain() {
    for_each_splash(world(), generation(), [&](const Splash& splash) {
        const Index row = splash.first.z * world().size.height + splash.first.y;
        const Index word = layout_.row_offset(row) + splash.first.x / word_cells;
        const Word wet = Word{splash.cells} << splash.first.x % word_cells;
        cells(splash.channel)[word] |= wet;
        for (int plane = 1; plane <= age_planes(world().rules[splash.channel]); ++plane) {
            plane_at(splash.channel, plane)[word] &= ~wet;
        }
    });
}

void CpuEngine::load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) {
    layout_.load(plane_at(channel, plane), area, groups);
}

void CpuEngine::write_plane(int channel, int plane, const Box& area, std::span<const CellGroup> groups) {
    for_each_row(area, [&](Point first) {
        std::memcpy(plane_at(channel, plane) + layout_.row_offset(first.y) + 2 * first.x,
                    &groups[area.offset_of(first)], area.size.width * sizeof(CellGroup));
    });
}

void CpuEngine::load_trails(int channel, const Box& area, std::span<float> trails) {
    copy_box(area, trails_at(channel), trail_sheet(), trails.data(), area);
}

void CpuEngine::store_trails(int channel, const Box& area, std::span<const float> trails) {
    copy_box(area, trails.data(), area, trails_at(channel), trail_sheet());
}

Population CpuEngine::population() {
    const Index words = layout_.layers * layout_.layer_words;
    const Index tasks = ceil_div(words, task_cells);
    PerChannel<std::atomic<std::int64_t>> counts{};
    parallel_for(tasks * channel_count, threads_, channel_count * stored_cells(), [&](Index task) {
        const auto channel = static_cast<int>(task / tasks);
        const Index first = task % tasks * task_cells;
        const int planes = age_planes(world().rules[channel]);
        counts[channel] += count_cells(cells(channel) + first, planes > 0 ? plane_at(channel, 1) + first : nullptr,
                                       planes, layout_.plane_words, std::min(task_cells, words - first));
    });
    return {counts[0], counts[1], counts[2]};
}

} // namespace chromalife::cpu
