// How a rule program steps packed cells: each box is unpacked into bytes, run, and packed again.
#include "core/rules/state_code.hpp"
#include "engine/cells/cpu/kernels.hpp"
#include "engine/cells/cpu/program_runner.hpp"

namespace chromalife::cpu {
namespace {

/// The cells around a box are unpacked for each that they are near, so a wider rule takes taller ones.
Size largest_box(const Layout& layout, const Rule& rule) {
    return {std::min<Index>(layout.width, 1024),
            std::min(layout.layers, std::max<Index>(32, round_up(8 * Index{rule.radius()}, 16)))};
}

} // namespace

double program_scratch_bytes(const Layout& layout, const Rule& rule) {
    return ProgramRunner::bytes_needed(*rule.as<RuleProgram>(), largest_box(layout, rule));
}

void step_program(const StepJob& job) {
    const Layout& layout = job.layout;
    const Rule& rule = job.rule.rule;
    const World& world = job.surroundings->world;
    const Size largest = largest_box(layout, rule);
    const ProgramInputs inputs(world, job.channel, job.surroundings->generation);
    ProgramRunner runner(*rule.as<RuleProgram>(), largest);
    const PerChannel<StateCode> codes{StateCode(world.rules[0]), StateCode(world.rules[1]), StateCode(world.rules[2])};

    std::vector<std::uint8_t> unpacked(largest.width + 2 * (rule.radius() + word_cells));
    const auto copy_row = [&](int channel, Point first, Index count, std::uint8_t* states) {
        const Index word = first.y * layout.layer_words + first.x / word_cells;
        std::array<const Word*, TreeJudge::max_planes> planes{job.channels[channel] + word};
        const int plane_count = codes[channel].planes();
        for (int plane = 1; plane < plane_count; ++plane) {
            planes[plane] = job.surroundings->ages[channel] + (plane - 1) * layout.plane_words + word;
        }
        const Index skipped = first.x % word_cells;
        unpack_states(std::span(planes).first(plane_count), codes[channel].has_marks(),
                      ceil_div(skipped + count, word_cells), unpacked.data());
        std::copy_n(&unpacked[skipped], count, states);
    };

    const Box all{{0, job.first_layer}, {layout.width, job.end_layer - job.first_layer}};
    const int plane_count = codes[job.channel].planes();
    for (Point corner = all.origin; corner.y < all.end().y; corner.y += largest.height) {
        for (corner.x = 0; corner.x < layout.width; corner.x += largest.width) {
            const Box box = intersection(all, {corner, largest});
            runner.run(world, job.channel, inputs, box, copy_row);
            const Index words = ceil_div(box.size.width, word_cells);
            for (Index row = 0; row < box.size.height; ++row) {
                std::array<Word*, TreeJudge::max_planes> planes{};
                for (int plane = 0; plane < plane_count; ++plane) {
                    planes[plane] =
                        job.next_plane(plane) + (corner.y + row) * layout.layer_words + corner.x / word_cells;
                }
                pack_states(runner.result_row(row), words, std::span(planes).first(plane_count));
                // Up to the end of the row's last group, which other code takes to be blank.
                const Index end = box.end().x == layout.width ? layout.layer_words - corner.x / word_cells : 0;
                for (Word* const plane : std::span(planes).first(plane_count)) {
                    for (Index word = words - 1; word < end; ++word) {
                        plane[word] = word < words ? plane[word] & job.seams.inside[corner.x / word_cells + word] : 0;
                    }
                }
            }
        }
    }
}

} // namespace chromalife::cpu
