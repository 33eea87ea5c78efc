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
        : job_(job), plane_(job.own_plane(plane)), x_(x), y_(job.first_layer) {
        for (Index dx = -1; dx <= 1; ++dx) {
            const Index at = x + dx;
            const Index word = floor_div(at, word_cells);
            const BorderLayout& sides = job.border->layout();
            columns_[dx + 1] =
                at >= 0 && at < job.layout.width
                    ? Column{plane_.cells + word, job.layout.layer_words, wrapped(at, word_cells)}
                    : Column{plane_.border + sides.offset_of(word, 0), sides.side_words(), wrapped(at, word_cells)};
        }
        block_ = three_cells(y_ - 1) << 3 | three_cells(y_);
    }

    /// The first call gives that of the job's first row.
    unsigned next_block() { return block_ = (block_ << 3 | three_cells(++y_)) % 512; }

private:
    /// Where a column has its cell in row 0, and the words from one row to the next.
    struct Column {
        const Word* first;
        Index stride;
        Index bit;
    };

    [[nodiscard]] unsigned three_cells(Index y) const {
        if (y < 0 || y >= job_.layout.layers) [[unlikely]] {
            const Word* const row = job_.layer(y, plane_) - 1;
            return static_cast<unsigned>(bit_at(row, word_cells + x_ - 1) << 2 | bit_at(row, word_cells + x_) << 1 |
                                         bit_at(row, word_cells + x_ + 1));
        }
        const auto cell = [=](const Column& column) { return column.first[y * column.stride] >> column.bit & 1; };
        return static_cast<unsigned>(cell(columns_[0]) << 2 | cell(columns_[1]) << 1 | cell(columns_[2]));
    }

    const StepJob& job_;
    Plane plane_;
    Index x_;
    Index y_;
    std::array<Column, 3> columns_{};
    unsigned block_ = 0;
};

void put_cell(const StepJob& job, Word* plane, Point cell, Word value) {
    const Index place = cell.x & (word_cells - 1);
    Word& word = plane[cell.y * job.layout.layer_words + cell.x / word_cells];
    word = (word & ~(Word{1} << place)) | value << place;
}

void mend_by_block(const StepJob& job, Index x) {
    ColumnWalk walk(job, 0, x);
    for (Index y = job.first_layer; y < job.end_layer; ++y) {
        put_cell(job, job.next, {x, y}, job.rule.blocks[walk.next_block()] ? 1 : 0);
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
        std::ranges::transform(walks, blocks.begin(), std::mem_fn(&ColumnWalk::next_block));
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
    if (job.border == nullptr) {
        return;
    }
    for (const Index x : {Index{0}, job.layout.width - 1}) {
        job.rule.tree ? mend_by_tree(job, x) : mend_by_block(job, x);
    }
}

} // namespace chromalife::cpu
