#include "core/rules/hensel.hpp"

#include "core/rules/rule.hpp"

#include <bit>

namespace chromalife {
namespace {

struct Example {
    std::string_view letter;
    unsigned block;
};

/// One block for each letter, written as its three rows. Five or more neighbors are the negatives of these.
constexpr auto examples = std::to_array<Example>({
    {"", 0b000'000'000},  {"c", 0b001'000'000}, {"e", 0b010'000'000}, {"a", 0b011'000'000}, {"c", 0b101'000'000},
    {"e", 0b010'001'000}, {"i", 0b010'000'010}, {"k", 0b010'000'001}, {"n", 0b001'000'100}, {"a", 0b011'001'000},
    {"c", 0b101'000'001}, {"e", 0b010'101'000}, {"i", 0b111'000'000}, {"j", 0b011'100'000}, {"k", 0b010'001'100},
    {"n", 0b011'000'001}, {"q", 0b011'000'100}, {"r", 0b011'000'010}, {"y", 0b010'000'101}, {"a", 0b011'001'001},
    {"c", 0b101'000'101}, {"e", 0b010'101'010}, {"i", 0b011'000'011}, {"j", 0b011'100'010}, {"k", 0b011'100'001},
    {"n", 0b111'000'001}, {"q", 0b011'001'100}, {"r", 0b011'001'010}, {"t", 0b111'000'010}, {"w", 0b011'100'100},
    {"y", 0b011'000'101}, {"z", 0b011'000'110},
});

template <typename Move>
unsigned moved(unsigned block, Move move) {
    unsigned result = 0;
    for_each_cell({{-1, -1}, {3, 3}}, [&](Point cell) {
        if ((block & block_bit(cell)) != 0) {
            result |= block_bit(move(cell));
        }
    });
    return result;
}

std::vector<unsigned> turns_and_mirror_images(unsigned block) {
    std::vector<unsigned> blocks;
    for (int turn = 0; turn < 4; ++turn) {
        block = moved(block, [](Point cell) { return Point{-cell.y, cell.x}; });
        blocks.push_back(block);
        blocks.push_back(moved(block, [](Point cell) { return Point{-cell.x, cell.y}; }));
    }
    return blocks;
}

} // namespace

std::vector<Arrangement> arrangements(int count) {
    const unsigned negative = count > 4 ? 0b111'101'111 : 0;
    std::vector<Arrangement> result;
    for (const Example& example : examples) {
        if (std::popcount(example.block) == std::min(count, 8 - count)) {
            result.push_back({std::string(example.letter), turns_and_mirror_images(example.block ^ negative)});
        }
    }
    return result;
}

} // namespace chromalife
