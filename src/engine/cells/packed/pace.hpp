#pragma once

namespace chromalife {

/// What becomes of the generations that a packed engine makes.
enum class Pace {
    /// They go round the ring, and into the trails.
    folding,
    /// They go round the ring, and the trails go stale.
    into_ring,
    /// Only the last is kept.
    bare,
};

} // namespace chromalife
