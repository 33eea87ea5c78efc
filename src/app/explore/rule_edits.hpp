#pragma once

#include "core/rules/rule.hpp"

/// The changes that the panel's controls make to a rule.
namespace chromalife::explore {

enum class Event { birth, survival };

/// How many of the arrangements of some number of neighbors lead to an event.
enum class Coverage { none, some, all };

/// These two take a rule of radius 1 that counts, or that has a table of blocks.
[[nodiscard]] Coverage coverage(const Rule& rule, Event event, int count);
/// Turns the event on for all arrangements of that count, or off if it was on for all of them.
[[nodiscard]] Rule toggled(Rule rule, Event event, int count);

/// A rule of counts with another radius. Its counts keep their shares of the neighborhood.
[[nodiscard]] Rule with_radius(Rule rule, int radius);

} // namespace chromalife::explore
