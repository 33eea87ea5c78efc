#pragma once

#include "system/gl/ledger.hpp"

#include <ostream>

namespace chromalife::gl {

inline std::ostream& operator<<(std::ostream& stream, const Costs& costs) {
    return stream << costs.waits << " waits, " << costs.reads << " reads, " << costs.new_objects << " new objects and "
                  << costs.barriers << " barriers";
}

} // namespace chromalife::gl

/// What a frame of one generation may cost on the gpu engine. It may make no new object.
namespace chromalife::test {

inline constexpr int most_waits_and_reads = 4;
inline constexpr int most_barriers = 24;

} // namespace chromalife::test
