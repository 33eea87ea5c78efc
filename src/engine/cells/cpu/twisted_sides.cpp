// The kernels of radius 1 take the sides of a twisted world for dead edges, so its first and last column are decided
// anew, cell by cell.
#include "core/rules/rule_tree.hpp"
#include "core/rules/state_code.hpp"
#include "engine/cells/cpu/kernels.hpp"

namespace chromalife::cpu {
namespace {

/// Walks down a column of one plane, with the 3x3 block around its present cell, as a BlockTable numbers it.
class ColumnWalk {
public:
    ColumnWalk(const StepJob& job, int plane, Index x)
        : job_(job), plane_(job.own_plane(plane)), sides_(job.border->layout()), x_(x),
          block_(three_cells(job.first_layer - 1) << 3 | three_cells(job.first_layer)) {}

    unsigned move_to(Index y) { return block_ = (block_ << 3 | three_cells(y + 1)) % 512; }

private:
    [[nodiscard]] unsigned three_cells(Index y) const {
        const Word* const row = job_.layer(y, plane_);
        const Word west = x_ == 0 ? plane_.border[sides_.offset_of(-1, y)] >> (word_cells - 1) : bit_at(row, x_ - 1);
        const Word east = x_ == job_.layout.width - 1 ? bit_at(plane_.border + sides_.offset_of(sides_.inner_words, y),
                                                               (x_ + 1) & (word_cells - 1))
                                                      : bit_at(row, x_ + 1);
        return static_cast<unsigned>(west << 2 | bit_at(row, x_) << 1 | east);
    }

    const StepJob& job_;
    Plane plane_;
    BorderLayout sides_;
    Index x_;
    unsigned block_;
};

void put_cell(const StepJob& job, Word* plane, Point cell, Word value) {
    const Index place = cell.x % word_cells;
    Word& word = plane[cell.y * job.layout.layer_words + cell.x / word_cells];
    word = (word & ~(Word{1} << place)) | value << place;
}

void mend_by_block(const StepJob& job, Index x) {
    ColumnWalk walk(job, 0, x);
    for (Index y = job.first_layer; y < job.end_layer; ++y) {
        put_cell(job, job.next, {x, y}, job.rule.blocks[walk.move_to(y)] ? 1 : 0);
    }
}

void mend_by_tree(const StepJob& job, Index x) {
    const StateCode code(job.rule.rule);
    std::vector<ColumnWalk> walks;
    walks.reserve(code.planes());
    for (int plane = 0; plane < code.planes(); ++plane) {
        walks.emplace_back(job, plane, x);
    }
    std::vector<unsigned> blocks(walks.size());
    for (Index y = job.first_layer; y < job.end_layer; ++y) {
        std::ranges::transform(walks, blocks.begin(), [=](ColumnWalk& walk) { return walk.move_to(y); });
        const unsigned next = code.bits_of(job.rule.tree->tree->next_state([&](Point offset) {
            unsigned bits = 0;
            for (std::size_t plane = 0; plane < blocks.size(); ++plane) {
                bits |= ((blocks[plane] & block_bit(offset)) != 0 ? 1U : 0U) << plane;
            }
            return code.state_of(bits);
        }));
        for (int plane = 0; plane < std::ssize(blocks); ++plane) {
            put_cell(job, job.next_plane(plane), {x, y}, next >> plane & 1);
        }
    }
}

} // namespace

void mend_twisted_sides(const StepJob& job) {
    for (const Index x : {Index{0}, job.layout.width - 1}) {
        job.rule.tree ? mend_by_tree(job, x) : mend_by_block(job, x);
    }
}

} // namespace chromalife::cpu
