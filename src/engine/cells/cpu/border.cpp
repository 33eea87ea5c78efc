#include "engine/cells/cpu/border.hpp"

namespace chromalife::cpu {
namespace {

Word bit_at(const Word* words, Index bit) {
    const auto place = static_cast<Word>(bit); // Unsigned, so that dividing is only a shift.
    return words[place / word_cells] >> place % word_cells & 1;
}

} // namespace

Border::Border(const World& world, int channel)
    : layout_(world), sides_(world.size), runs_(border_runs(world, word_cells, world.size.height)),
      table_(block_table(world.rules[channel])), padded_(sides_.end / word_cells + 2 * layout_.guard_words()) {}

void Border::gather(const Word* plane) {
    std::ranges::fill(padded_, 0);
    const auto offset_of = [&](Point cell) { return cell.y * layout_.layer_words * word_cells + cell.x; };
    for (const BorderRun& run : runs_) {
        const Index stride = offset_of(run.step);
        Word cells = 0;
        for (Index left = run.count, last = offset_of(run.source) + (left - 1) * stride; left > 0;
             --left, last -= stride) {
            cells = 2 * cells + bit_at(plane, last);
        }
        padded_[layout_.guard_words() + run.first_bit / word_cells] |= cells << run.first_bit % word_cells;
    }
}

void Border::mend_sides(const StepJob& job) const {
    mend_column(job, 0);
    mend_column(job, layout_.width - 1);
}

void Border::mend_column(const StepJob& job, Index x) const {
    const Word* const border = words();
    const bool is_first = x == 0;
    const bool is_last = x == layout_.width - 1;
    const auto three_cells = [&](Index y) {
        const Word* const row = job.layer(y);
        const Word west = is_first ? bit_at(border, sides_.west + y + 1) : bit_at(row, x - 1);
        const Word east = is_last ? bit_at(border, sides_.east + y + 1) : bit_at(row, x + 1);
        return west << 2 | bit_at(row, x) << 1 | east;
    };
    const Index place = x % word_cells;
    Word block = three_cells(job.first_layer - 1) << 3 | three_cells(job.first_layer);
    for (Index y = job.first_layer; y < job.end_layer; ++y) {
        block = (block << 3 | three_cells(y + 1)) % table_.size();
        Word& word = job.next[y * layout_.layer_words + x / word_cells];
        word = (word & ~(Word{1} << place)) | static_cast<Word>(table_[block]) << place;
    }
}

} // namespace chromalife::cpu
