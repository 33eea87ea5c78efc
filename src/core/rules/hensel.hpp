#pragma once

#include <string>
#include <vector>

namespace chromalife {

/// Arrangements of the eight neighbors that turn or mirror into one another, under Alan Hensel's name for them.
struct Arrangement {
    /// Empty for the counts 0 and 8, which have one arrangement each.
    std::string letter;
    /// Numbers of 3x3 blocks, as in BlockTable, with a dead center.
    std::vector<unsigned> blocks;
};

/// The arrangements of `count` live neighbors, in alphabetical order.
[[nodiscard]] std::vector<Arrangement> arrangements(int count);

} // namespace chromalife
