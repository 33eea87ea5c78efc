#pragma once

#include "core/rules/rule.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chromalife {

/// Bert Chan's continuous Life, as docs/reference/lenia.md defines it. The letters in the comments are his, and so are
/// the numbers of the enumerators. The defaults are the rule of his creature Orbium.
struct Lenia {
    static constexpr int max_radius = 100;
    /// For each channel. More could take a shader past llvmpipe's limit on loop iterations.
    static constexpr std::size_t max_kernels = 24;
    static constexpr std::size_t max_rings = 16;
    /// With more, even the fastest growth would be less than a level in a generation.
    static constexpr double max_slowness = full_level;
    static constexpr double min_width = 0.0001;

    /// The profile of a ring.
    enum class Core { polynomial = 1, exponential, step, staircase };
    /// The shape of the bump that turns a weighted mean into growth.
    enum class Growth { polynomial = 1, exponential, step };

    struct Route {
        int source;
        int target;
        bool operator==(const Route&) const = default;
    };

    struct Kernel {
        /// m, from 0 to 1: the weighted mean at which cells grow fastest.
        double center = 0.15;
        /// s, up to 1: how far from that they still grow.
        double width = 0.015;
        /// b: the heights of the rings from the inside out, each from 0 to 1.
        std::vector<double> rings{1};
        /// r: its radius as a part of the rule's, up to 1.
        double reach = 1;
        /// h: its weight among the kernels that feed the same channel.
        double weight = 1;
        /// kn: the profile of each ring.
        Core core = Core::polynomial;
        /// c. Without it, the kernel reads and feeds whichever channel the rule runs in.
        std::optional<Route> route;

        [[nodiscard]] bool feeds(int channel) const { return !route || route->target == channel; }
        [[nodiscard]] int source_for(int channel) const { return route ? route->source : channel; }
        bool operator==(const Kernel&) const = default;
    };

    /// R: how far the kernels reach, in cells.
    int radius = 13;
    /// T, at least 1: the generations that the fastest growth takes to fill a cell.
    double slowness = 10;
    /// gn: the growth function.
    Growth growth = Growth::polynomial;
    std::vector<Kernel> kernels = std::vector<Kernel>(1);

    /// Whether any kernel feeds the channel. A channel that none feeds stays as it is.
    [[nodiscard]] bool feeds(int channel) const;
    /// Whether empty space comes alive in any channel.
    [[nodiscard]] bool grows_from_nothing() const;
    [[nodiscard]] bool reads_beyond(int channel) const;
    bool operator==(const Lenia&) const = default;
};

/// Throws an InputError if a number is out of its range, or a kernel weighs no cell.
[[nodiscard]] Rule rule_of(Lenia lenia);
/// The same for creatures `factor` times as large. Throws an InputError if the radius would pass its limit.
[[nodiscard]] Lenia scaled(const Lenia& lenia, int factor);

/// Lenia/R13,T10/m0.15,s0.015
[[nodiscard]] Rule parse_lenia(std::string_view text);
[[nodiscard]] std::string to_string(const Lenia& lenia);
/// "0.25" or "1/4". Throws an InputError for anything else.
[[nodiscard]] double parse_fraction(std::string_view text);

} // namespace chromalife
