#pragma once

#include "engine/cells/cpu/kernels.hpp"
#include "engine/cells/packed/border.hpp"

namespace chromalife::cpu {

/// One channel's border. The kernels read its two rows as they would a dead edge's, and what they make of the first
/// and last column is mended afterward.
class Border {
public:
    Border(const World& world, int channel);

    /// Copies it from the plane of the generation that is about to be stepped.
    void gather(const Word* plane);

    [[nodiscard]] const Word* above() const { return words() + sides_.above / word_cells; }
    [[nodiscard]] const Word* below() const { return words() + sides_.below / word_cells; }

    /// Decides anew the cells at both ends of the rows that step() has written.
    void mend_sides(const StepJob& job) const;

private:
    [[nodiscard]] const Word* words() const { return padded_.data() + layout_.guard_words(); }
    void mend_column(const StepJob& job, Index x) const;

    Layout layout_;
    BorderLayout sides_;
    std::vector<BorderRun> runs_;
    BlockTable table_;
    std::vector<Word> padded_;
};

} // namespace chromalife::cpu
