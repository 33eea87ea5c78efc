#pragma once

#include <random>
#include <string_view>
#include <vector>

namespace chromalife {

/// Random choices that are the same with every standard library, which those of its distributions are not.
class Dice {
public:
    explicit Dice(unsigned seed) : generator_(seed) {}

    [[nodiscard]] int between(int low, int high) { return low + static_cast<int>(generator_() % (high - low + 1)); }
    [[nodiscard]] bool one_in(int cases) { return between(1, cases) == 1; }
    [[nodiscard]] char one_of(std::string_view letters) {
        return letters[between(0, static_cast<int>(letters.size()) - 1)];
    }
    template <typename Item>
    [[nodiscard]] Item& one_of(std::vector<Item>& items) {
        return items[between(0, static_cast<int>(items.size()) - 1)];
    }

private:
    std::mt19937 generator_;
};

} // namespace chromalife
