#pragma once

#include "simulation/analysis/identity.hpp"

namespace chromalife::analysis {

/// How far a pattern is run unless the user says.
inline constexpr std::int64_t usual_generations_to_identify = 100'000;

/// What becomes of a channel within `most` generations. Without that number it is the usual one, or fewer for a
/// pattern that explodes. The simulator stays where it is.
[[nodiscard]] Identity identify(const Simulator& original, int channel, std::optional<std::int64_t> most,
                                const Heartbeat& heartbeat);
/// The same for a pattern by itself, on the plane if its rule can run there, in about that many seconds at most.
[[nodiscard]] Identity identify_briefly(const std::string& rle, const Rule& rule, double seconds);

} // namespace chromalife::analysis
