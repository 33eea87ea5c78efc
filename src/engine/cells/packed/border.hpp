#pragma once

#include "core/base/geometry.hpp"

namespace chromalife {

/// The border is a copy of the cells that are seen around a twisted world, which other programs call ghost cells. It is
/// gathered before every generation, so that a step need not know how the edges join.
///
/// This is how one bit plane of it is stored. Its words continue the world's own rows, so word 0 starts at x = 0. The
/// rows above the world come first, then those below it. Each row of the world then has just the words that do not lie
/// wholly inside. A bit is 0 if its place is inside the world or out of reach. shaders/gpu/border.glsl says the same.
struct BorderLayout {
    BorderLayout(Size world, Index radius, Index cells_in_word)
        : height(world.height), reach(radius), margin(ceil_div(radius, cells_in_word)),
          inner_words(world.width / cells_in_word) {}

    [[nodiscard]] Index side_words() const { return 2 * margin + 1; }
    /// Of the rows above and below the world.
    [[nodiscard]] Index outer_words() const { return 2 * reach * (inner_words + side_words()); }
    [[nodiscard]] Index words() const { return outer_words() + height * side_words(); }

    /// Where word 0 of a row above or below the world lies.
    [[nodiscard]] Index outer_row(Index y) const {
        return (y + reach - (y < 0 ? 0 : height)) * (inner_words + side_words()) + margin;
    }
    /// For a word that it has.
    [[nodiscard]] Index offset_of(Index word, Index y) const {
        if (y < 0 || y >= height) {
            return outer_row(y) + word;
        }
        return outer_words() + y * side_words() + margin + word - (word < 0 ? 0 : inner_words);
    }
    /// For a row within reach.
    [[nodiscard]] bool has(Index word, Index y) const {
        return word >= -margin && word <= inner_words + margin &&
               (word < 0 || word >= inner_words || y < 0 || y >= height);
    }

    Index height;
    Index reach;
    /// The words west of the world. East of it there is one more, which the world's last cells may share.
    Index margin;
    /// Those that lie wholly inside a row of the world.
    Index inner_words;
};

} // namespace chromalife
