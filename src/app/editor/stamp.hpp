#pragma once

#include "engine/engine.hpp"
#include "formats/patterns/pattern.hpp"

#include <span>

namespace chromalife::editor {

/// A pattern ready to be put down, cropped to its cells.
class Stamp {
public:
    /// Throws an InputError if it is too large to hold.
    explicit Stamp(const io::Pattern& pattern);
    /// All of a box of one channel, with its dead margins.
    Stamp(Engine& engine, int channel, const Box& box);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] std::uint8_t at(Point cell) const { return states_[whole(size_).offset_of(cell)]; }
    [[nodiscard]] int highest_state() const { return states_.empty() ? 0 : std::ranges::max(states_); }

    /// Around its cells that are not dead.
    [[nodiscard]] Box occupied() const;

    /// A quarter turn clockwise.
    void rotate();
    /// Left for right.
    void flip();

private:
    Size size_;
    std::vector<std::uint8_t> states_;
};

struct ClassicPattern {
    const char* name;
    const char* rle;
};

[[nodiscard]] std::span<const ClassicPattern> classic_patterns();

} // namespace chromalife::editor
