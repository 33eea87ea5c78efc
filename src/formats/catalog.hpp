#pragma once

#include "core/base/text.hpp"
#include "formats/patterns/pattern.hpp"

#include <optional>
#include <string>
#include <vector>

/// Lenia's creatures, in the JSON of Bert Chan's programs.
namespace chromalife::io {

struct Creature {
    std::string code;
    std::string name;
    std::optional<Rule> rule;
    /// Why there is no rule. That matters only if this creature is chosen.
    std::string problem;
    /// Bare RLE for each of its channels, of which there are one to three.
    std::vector<std::string> cells;
};

/// A file of one creature or many. They are numbered from 1.
struct Catalog {
    std::string name;
    std::vector<Creature> creatures;
};

/// A channel of a creature, as an RLE file with its rule.
struct CreatureChannel {
    std::string text;
    Pattern pattern;
};

[[nodiscard]] bool is_catalog(std::string_view text);
[[nodiscard]] Catalog read_catalog(const TextFile& file);

/// By its code, name or number, or else the start of its name. If several match, `notify` hears which one was taken.
/// Only a catalog of one needs nothing `wanted`. Throws an InputError if there is no such creature.
[[nodiscard]] const Creature& find_creature(const Catalog& catalog, std::string_view wanted, const Notify& notify);

/// They are all of one size. Throws an InputError if the creature cannot run, or its cells are malformed.
[[nodiscard]] std::vector<CreatureChannel> channels_of(const Catalog& catalog, const Creature& creature);

} // namespace chromalife::io
