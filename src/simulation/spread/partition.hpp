#pragma once

#include "core/world/world.hpp"

namespace chromalife::spread {

/// Layers that one part sends another for its halo. It may be the same part, in a small world that wraps.
struct Transfer {
    int from;
    int to;
    /// As the world numbers them.
    Layers source;
    /// As the halo does, which may reach beyond the world's ends.
    Layers target;
};

/// How a world is cut into parts of whole layers, one for each process. A part's *slab* is its own layers, with a
/// *halo* of others' on each side. Wrong cells creep in from a slab's ends by a radius a generation, so its own stay
/// right for a *round* of generations.
class Partition {
public:
    Partition(const World& world, int processes);

    /// Fewer than the processes, if the world has fewer layers.
    [[nodiscard]] int parts() const { return parts_; }
    [[nodiscard]] int round() const { return round_; }
    /// The layers on each side. A single part has none, and no part has any beyond a dead edge.
    [[nodiscard]] Index halo() const { return halo_; }
    /// Whether parts are so thick that it costs little to make their outermost layers twice: see Slab.
    [[nodiscard]] bool has_rims() const { return halo_ > 0 && layers_ / parts_ >= 32 * halo_; }

    [[nodiscard]] Layers own(int part) const;
    [[nodiscard]] Layers slab(int part) const;
    [[nodiscard]] int owner(Index layer) const;
    /// All that a part sends or receives in a round. Any two parts list theirs in the same order.
    [[nodiscard]] std::vector<Transfer> transfers(int part) const;

private:
    Index layers_;
    bool wraps_;
    int parts_;
    int round_;
    Index halo_;
};

} // namespace chromalife::spread
