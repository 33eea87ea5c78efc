#include "core/rules/truth_table.hpp"

namespace chromalife {
namespace {

Outcome outcome(bool alive) {
    return alive ? Outcome::alive : Outcome::dead;
}

} // namespace

TruthTable table_by_total(const Rule& rule) {
    const int neighbors = rule.neighborhood.size();
    TruthTable table(rule.dimensions() == 3 ? 64 : 32, Outcome::impossible);
    for (int count = 0; count <= neighbors; ++count) {
        table[2 * count] = outcome(rule.counts().birth.contains(count));
        table[2 * (count + 1) + 1] = outcome(rule.counts().survival.contains(count));
    }
    return table;
}

TruthTable table_by_block(const Rule& rule) {
    const BlockTable blocks = block_table(rule);
    TruthTable table;
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        table.push_back(outcome(blocks[block]));
    }
    return table;
}

} // namespace chromalife
