#pragma once

#include "core/rules/rule.hpp"

#include <span>

namespace chromalife {

/// Slackermanz's multiple neighborhoods: several counts, and a list of what each of them does to a cell.
struct Mnca {
    /// They are called a to z.
    static constexpr std::size_t max_neighborhoods = 26;
    static constexpr std::size_t max_updates = 256;

    /// The cells that one count is of.
    struct Region {
        /// Without it, the channel that the rule runs in.
        std::optional<int> channel;
        /// The distances, rounded to the nearest whole number. Ring 0 is the cell itself.
        Counts rings;
        /// Further cells, in a custom shape.
        std::optional<Neighborhood> mask;

        [[nodiscard]] int radius() const;
        [[nodiscard]] bool contains(Point offset) const;
        [[nodiscard]] std::vector<Point> offsets() const;
        bool operator==(const Region&) const = default;
    };

    struct Update {
        int neighborhood;
        CountRange counts;
        bool lives;
        bool operator==(const Update&) const = default;
    };

    std::vector<Region> neighborhoods;
    /// The last that matches wins, and with none the cell stays as it is.
    std::vector<Update> updates;

    /// There is a count for each neighborhood.
    [[nodiscard]] bool lives_next(bool is_alive, std::span<const int> counts) const;
    [[nodiscard]] bool reads_beyond(int channel) const;
    bool operator==(const Mnca&) const = default;
};

[[nodiscard]] Rule rule_of(Mnca mnca);
/// For one of radius 1 that reads no other channel.
[[nodiscard]] BlockTable block_table(const Mnca& mnca);

/// MNCA/5-7,1-3/a20-21=1,b6-10=0
[[nodiscard]] Rule parse_mnca(std::string_view text);
[[nodiscard]] std::string to_string(const Mnca& mnca);

} // namespace chromalife
