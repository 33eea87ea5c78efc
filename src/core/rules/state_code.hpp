#pragma once

#include "core/rules/rule.hpp"

#include <bit>
#include <cstdint>

namespace chromalife {

/// Which of a rule's states are alive, and how a state lies across bit planes. Plane 0 holds the live cells. The others
/// hold the age, which is a state above 1 less one. A state of History or Super is its own bits.
class StateCode {
public:
    /// That of Life.
    StateCode() = default;
    explicit StateCode(const Rule& rule) : states_(rule.states), has_marks_(rule.has_marks()) {}

    [[nodiscard]] bool has_marks() const { return has_marks_; }
    [[nodiscard]] bool is_alive(int state) const { return (has_marks_ ? state % 2 : state) == 1; }

    [[nodiscard]] int planes() const { return static_cast<int>(std::bit_width(bits_of(states_ - 1))); }
    [[nodiscard]] unsigned bits_of(unsigned state) const { return has_marks_ || state <= 1 ? state : 2 * (state - 1); }
    [[nodiscard]] std::uint8_t state_of(unsigned bits) const {
        return static_cast<std::uint8_t>(has_marks_ || bits <= 1 ? bits : bits / 2 + 1);
    }

private:
    int states_ = 2;
    bool has_marks_ = false;
};

} // namespace chromalife
