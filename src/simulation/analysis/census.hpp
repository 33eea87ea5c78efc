#pragma once

#include "engine/engine.hpp"
#include "simulation/objects/splitting.hpp"

namespace chromalife::analysis {

/// How many objects there are of each apgcode, the commonest first. Any that are `active` come last.
using Tally = std::vector<std::pair<std::string, std::int64_t>>;
inline constexpr std::string_view active_key = "active";

/// The objects of a channel. One that lies across a seam has the coordinates of one side.
struct ObjectCensus {
    /// The one that the apgcodes are of.
    Rule rule;
    std::vector<objects::Object> objects;
    /// The places where something else goes on.
    std::vector<Box> active;

    [[nodiscard]] Tally tally() const;
};

/// Why a channel has no census, as a sentence, or else nothing.
[[nodiscard]] std::string obstacle_to_census(const World& world, int channel);

/// Of all of a channel, or the objects with a cell in `area`. Throws an InputError if there is an obstacle, or there
/// are more than `most_cells`. The heartbeat may throw to cancel it.
[[nodiscard]] ObjectCensus take_census(Engine& engine, int channel, const std::function<void()>& heartbeat,
                                       std::optional<Box> area = {}, std::int64_t most_cells = 10'000'000);

/// "block (xs4_33)", or just the code.
[[nodiscard]] std::string label_of(const Rule& rule, const std::string& apgcode);
/// "8 block (xs4_33), 1 xs12_4aab96", with a count of the others after the first `most`.
[[nodiscard]] std::string to_string(const Tally& tally, const Rule& rule, std::size_t most);

/// Those of a flat world that lie in a box.
[[nodiscard]] objects::Cells cells_in(Engine& engine, int channel, const Box& box);
/// All of an unbounded one.
[[nodiscard]] objects::Cells cells_of(const CellTree& tree);

} // namespace chromalife::analysis
