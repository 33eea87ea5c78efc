#pragma once

#include "core/world/world.hpp"

#include <cstdint>

namespace chromalife {

/// The reasoning that lets blocks sleep, which is the same on every device: docs/internals/sleep.md.
///
/// A cell is *restless* if it differs from what it was two generations earlier. Only a restless cell can make another
/// so, and no faster than a radius a generation. So a pass that looks for them *stamps* each block within `horizon`
/// radii with the time at which that knowledge runs out. A block stays on the list of those that are stepped until its
/// stamp has passed, and every slot holds cells that were made since.
class SleepClock {
public:
    /// Generations since all blocks were last woken.
    using Time = std::int32_t;

    struct Pass {
        /// Odd, so that a slot always holds generations of one parity.
        int depth;
        /// What to stamp around restless cells, after which the list is due to be made anew. 0 if it does not look.
        Time stamp;
    };

    /// `deepest` is odd. `horizon` is above that, or both are 1.
    SleepClock(int deepest, int horizon) : deepest_(deepest), horizon_(horizon), list_lasts_until_(horizon) {}

    [[nodiscard]] Time now() const { return now_; }
    [[nodiscard]] int deepest() const { return deepest_; }
    /// In generations, and so in radii.
    [[nodiscard]] int horizon() const { return horizon_; }
    /// Whether it is time to wake all blocks and start over, lest the time overflow.
    [[nodiscard]] bool is_running_out() const { return now_ > 1 << 30; }

    /// The deepest pass that makes no more than these generations.
    [[nodiscard]] int depth_for(std::int64_t generations) const {
        return static_cast<int>(std::min<std::int64_t>(deepest_, (generations - 1) | 1));
    }
    /// Counts a pass that is about to be made.
    [[nodiscard]] Pass begin_pass(int depth) {
        // A deep pass has the generation two before its last at hand. A single one finds it in a slot, but only if the
        // pass before has left it there.
        const bool can_look = depth > 1 || last_depth_ == 1;
        now_ += last_depth_ = depth;
        if (!can_look || list_lasts_until_ - now_ >= (deepest_ > 1 ? deepest_ + 1 : 1)) {
            return {depth, 0};
        }
        return {depth, list_lasts_until_ = now_ + horizon_};
    }

    /// An edited cell did not follow from the generation before, so for two more a look can miss it. Blocks within
    /// this many radii of it get edit_stamp(), as all do at the start.
    [[nodiscard]] int edit_horizon() const { return horizon_ + 2; }
    [[nodiscard]] Time edit_stamp() const { return now_ + edit_horizon(); }

    /// Blocks with a later stamp than this are listed. `ring_slots` is 0 where cells go back and forth between two.
    [[nodiscard]] Time latest_asleep(int ring_slots) const { return now_ - std::max({ring_slots, last_depth_ - 2, 0}); }

private:
    int deepest_;
    int horizon_;
    Time now_ = 0;
    Time list_lasts_until_;
    int last_depth_ = 1;
};

/// Calls `visit(box)` with boxes that hold every cell of a flat, bounded world within `distance` of some of its cells.
template <typename Visit>
void for_each_box_near(const World& world, const Topology& topology, const Box& cells, Index distance, Visit visit) {
    const Box near = widened(cells, {distance, distance});
    const auto [width, height, depth] = world.size;
    if (near.origin.x >= 0 && near.origin.y >= 0 && near.end().x <= width && near.end().y <= height) {
        visit(near);
    } else if (!world.edges.has_pinched_corners()) {
        topology.for_each_image(near, [&](const WorldImage& image) { visit(image.cells()); });
    } else { // What crosses such an edge is taken to come out anywhere along the rim.
        for (const Box& box :
             {near, whole({width, distance}), whole({distance, height}), Box{{0, height - distance}, {width, distance}},
              Box{{width - distance, 0}, {distance, height}}}) {
            visit(intersection(box, whole(world.size)));
        }
    }
}

} // namespace chromalife
