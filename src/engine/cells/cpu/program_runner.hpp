#pragma once

#include "core/world/program_inputs.hpp"

#include <variant>

namespace chromalife::cpu {

/// Runs a rule program over boxes of cells that are a byte each. It takes the circuit a node at a time through a
/// *chunk* of cells in cache, so the cost of interpreting is paid once for all of those. Each thread has one.
class ProgramRunner {
public:
    static constexpr Size chunk{64, 16};

    /// The program outlives it. No box is larger than `largest`.
    ProgramRunner(const RuleProgram& program, Size largest);

    [[nodiscard]] static double bytes_needed(const RuleProgram& program, Size largest);

    /// Makes the next states of a box of a channel in a bounded world, which `inputs` are of.
    /// `copy_row(channel, first, count, states)` fetches cells that lie in the world.
    template <typename CopyRow>
    void run(const World& world, int channel, const ProgramInputs& inputs, const Box& box, CopyRow copy_row) {
        for (int source = 0; source < channel_count; ++source) {
            if (circuit_.reads(source, channel)) {
                fill_window(windows_[source], world, box, [&](Point first, Index count, std::uint8_t* states) {
                    copy_row(source, first, count, states);
                });
            }
        }
        evaluate(channel, inputs, box);
    }

    /// Of the last box, from its top. What lies beyond its width means nothing.
    [[nodiscard]] const std::uint8_t* result_row(Index row) const { return &result_[row * size_.width]; }

private:
    template <typename CopyRow>
    void fill_window(std::vector<std::uint8_t>& window, const World& world, const Box& box, CopyRow copy_row) const {
        const Box places = widened(box, {circuit_.radius, circuit_.radius});
        const Box cells = whole(world.size);
        const auto at = [&](Point place) {
            return &window[(place.y - places.origin.y) * stride_ + place.x - places.origin.x];
        };
        const Topology topology = world.topology();
        window.resize(window_cells());
        if (world.edges == Edges::dead && intersection(places, cells) != places) {
            std::ranges::fill(window, 0);
        }
        const bool is_pinched = world.edges.has_pinched_corners();
        topology.for_each_image(is_pinched ? intersection(places, cells) : places, [&](const WorldImage& image) {
            const Box seen = image.cells();
            for_each_row(seen, [&](Point first) {
                std::uint8_t* const row = at({image.places.origin.x, image.place_of(first).y});
                copy_row(first, seen.size.width, row);
                if (image.step.x < 0) {
                    std::reverse(row, row + seen.size.width);
                }
            });
        });
        for_each_row(is_pinched ? places : Box{}, [&](Point place) {
            for (; place.x < places.end().x; ++place.x) {
                if (cells.contains(place)) {
                    place.x = cells.size.width - 1;
                } else {
                    copy_row(topology.cell_at(place).value(), 1, at(place));
                }
            }
        });
    }

    [[nodiscard]] Index window_cells() const { return stride_ * (size_.height + 2 * circuit_.radius + 1); }
    void evaluate(int channel, const ProgramInputs& inputs, const Box& box);

    const program::Circuit& circuit_;
    /// In whole chunks.
    Size size_;
    /// Of a window, which holds a box with the cells around it.
    Index stride_;
    /// For each node: where its values lie in the scratch memory, and those of its running tally.
    std::vector<Index> first_values_;
    std::vector<Index> first_sums_;
    PerChannel<std::vector<std::uint8_t>> windows_;
    /// Of the narrowest type that holds every value, so that a vector holds as many as can be.
    std::variant<std::vector<std::int8_t>, std::vector<std::int16_t>, std::vector<std::int32_t>> scratch_;
    std::vector<std::uint8_t> result_;
};

/// The states of 64 cells for each word, from planes that lie as StateCode says, and the reverse.
void unpack_states(std::span<const std::uint64_t* const> planes, bool has_marks, Index words, std::uint8_t* states);
void pack_states(const std::uint8_t* states, Index words, std::span<std::uint64_t* const> planes);

} // namespace chromalife::cpu
