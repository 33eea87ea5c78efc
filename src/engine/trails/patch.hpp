#pragma once

#include "engine/cells/cpu/kernels.hpp"
#include "engine/engine.hpp"

namespace chromalife::in_view {

/// One channel's trails in a box that starts on a group. Each is held as the least and the most that it can be, and is
/// exact where the two have met. Any other is given as its upper bound if its cell is alive, and its lower if not.
class Patch {
public:
    /// It has no trails until it is started.
    Patch(int channel, const Box& box);

    [[nodiscard]] int channel() const { return channel_; }
    [[nodiscard]] const Box& box() const { return box_; }
    /// Of the box's cells in one generation, whole groups for each row.
    [[nodiscard]] Index plane_words() const { return stored_.size.cells() / cpu::word_cells; }
    [[nodiscard]] bool is_exact() const { return upper_.empty(); }
    /// Whether all of its trails are surely 0.
    [[nodiscard]] bool is_dark() const {
        return is_exact() && std::ranges::all_of(lower_, [](float trail) { return trail == 0; });
    }

    /// Its trails become those that Engine::place_cells() leaves under some cells, or else unknown.
    void start(CellSource& cells, const World& world, bool is_placed);

    // For a rule without levels. `cells` are the live ones in its box.

    void start_unknown(const cpu::Word* cells);
    void start_placed(const cpu::Word* cells, float v1);
    /// Takes the planes from the generation that it is up to date with, to the present one.
    void fold(std::span<const cpu::Word* const> generations, const cpu::TrailRates& rates);

    // For a rule with levels, of which there is one for each cell of its box.

    void start_unknown();
    void start_placed(std::span<const std::uint8_t> levels, int full);
    /// Takes the afterglow a generation on: everywhere, or with the levels `before` only where they have changed.
    void fade(std::span<const std::uint8_t> before, std::span<const std::uint8_t> levels, int full, float loss);
    /// The trail of one of its cells becomes at least this.
    void raise(Point cell, float trail);

    // These take any box, and heed the part of it that lies in the patch.

    /// A NaN leaves its trail as it is, and the unknown_trail forgets it.
    void write(const Box& box, std::span<const float> trails);
    void read(const Box& box, std::span<float> trails) const;
    /// Sets a channel's levels. No block may reach over its edge.
    void read_colors(const Sampling& sampling, int channel, std::span<Color> colors) const;
    [[nodiscard]] Index count_inexact(const Box& box) const;
    /// How far apart the bounds are, summed over all trails.
    [[nodiscard]] double doubt() const;
    /// Puts a NaN for each trail that is only the guess that read() gives, so that writing it back proves nothing.
    void leave_out_guesses(const Box& box, std::span<float> trails) const;
    /// Puts the unknown_trail for each that is not exact.
    void mark_unknown(const Box& box, std::span<float> trails) const;

private:
    [[nodiscard]] bool is_apart(Index row) const { return !is_exact() && apart_rows_[row]; }
    /// A row of the world from the patch's first column on. `scratch` may come to hold it.
    [[nodiscard]] const float* given_row(Index y, std::vector<float>& scratch) const;
    /// Calls `visit(Point, offset)` for each trail in a box whose bounds are apart.
    template <typename Visit>
    void for_each_inexact(const Box& box, Visit visit) const;
    void find_met_rows();
    void forget(Point cell);

    int channel_;
    Box box_;
    /// Padded to whole groups.
    Box stored_;
    std::vector<float> lower_;
    /// These three are empty once all bounds have met. The first means something only in rows that are apart.
    std::vector<float> upper_;
    std::vector<bool> apart_rows_;
    std::vector<cpu::Word> alive_;
};

} // namespace chromalife::in_view
