#include "simulation/analysis/tree_digest.hpp"

#include <numeric>
#include <random>

// A polynomial hash, as in Rabin-Karp but in 2D: each cell adds the term state * a^x * b^y, at a random (a, b) and
// modulo a prime. A square's value follows from those of its quarters, and a move only multiplies it.
namespace chromalife::analysis {
namespace {

/// The prime is below 2^32, so that a product fits.
template <std::uint64_t prime>
class Polynomial {
public:
    explicit Polynomial(std::mt19937_64& random) {
        across_[0] = 2 + random() % (prime - 2);
        down_[0] = 2 + random() % (prime - 2);
        for (std::size_t level = 1; level < across_.size(); ++level) {
            across_[level] = times(across_[level - 1], across_[level - 1]);
            down_[level] = times(down_[level - 1], down_[level - 1]);
        }
        constexpr std::size_t side = 1 << CellTree::leaf_level;
        for (std::size_t i = 1; i < in_leaf_.size(); ++i) {
            in_leaf_[i] = i < side ? times(in_leaf_[i - 1], across_[0]) : times(in_leaf_[i - side], down_[0]);
        }
    }

    [[nodiscard]] std::uint64_t value_of(const CellTree& tree, Point origin) const {
        std::vector<std::uint64_t> values(tree.squares.size());
        for (std::size_t number = 1; number < values.size(); ++number) {
            const auto& [level, parts] = tree.squares[number];
            if (level == CellTree::leaf_level) {
                const CellTree::Leaf& leaf = tree.leaves[parts[0]];
                values[number] =
                    std::inner_product(leaf.begin(), leaf.end(), in_leaf_.begin(), std::uint64_t{0}) % prime;
            } else {
                const std::uint64_t top = values[parts[0]] + times(values[parts[1]], across_[level - 1]);
                const std::uint64_t bottom = values[parts[2]] + times(values[parts[3]], across_[level - 1]);
                values[number] = (top + times(bottom % prime, down_[level - 1])) % prime;
            }
        }
        const Point corner = tree.corner();
        return times(values.back(), times(power(across_, corner.x - origin.x), power(down_, corner.y - origin.y)));
    }

private:
    /// A number to the powers 1, 2, 4 and so on.
    using Squarings = std::array<std::uint64_t, 64>;

    static std::uint64_t times(std::uint64_t a, std::uint64_t b) { return a * b % prime; }

    static std::uint64_t power(const Squarings& base, Index exponent) {
        std::uint64_t product = 1;
        for (Index bits = wrapped(exponent, Index{prime - 1}), level = 0; bits != 0; bits >>= 1, ++level) {
            product = (bits & 1) != 0 ? times(product, base[level]) : product;
        }
        return product;
    }

    Squarings across_{};
    Squarings down_{};
    std::array<std::uint64_t, std::tuple_size_v<CellTree::Leaf>> in_leaf_{1};
};

} // namespace

std::uint64_t tree_digest(const CellTree& tree, Point origin, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const std::uint64_t high = Polynomial<4'294'967'291>(random).value_of(tree, origin);
    const std::uint64_t low = Polynomial<4'294'967'279>(random).value_of(tree, origin);
    return high << 32 | low;
}

} // namespace chromalife::analysis
