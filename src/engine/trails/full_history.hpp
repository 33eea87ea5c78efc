#pragma once

#include "engine/cells/cpu/threads.hpp"
#include "engine/plane/plane_engine.hpp"
#include "engine/trails/history.hpp"
#include "engine/trails/patch.hpp"

namespace chromalife::in_view {

/// All that has happened to an unbounded world since its start. It proves the trails that remember more than a History
/// does, as under an oscillator whose rates all but cancel, by running the cells again.
class FullHistory {
public:
    /// Makes an engine for cells alone.
    using Maker = std::function<std::unique_ptr<plane::PlaneEngine>(const World&)>;

    FullHistory(Moment start, const World& world);

    /// False once the events are too many to keep, after which it is of no use.
    [[nodiscard]] bool record(const std::shared_ptr<const Event>& event);

    /// Makes patches of generation `now` anew, from ever further back, until they are exact. It starts `first_span`
    /// generations back, and returns false if it had to give up.
    bool prove(std::vector<Patch*> inexact, std::int64_t now, std::int64_t first_span, const Maker& make_cells,
               const cpu::Threads& threads, const std::function<void()>& heartbeat);

private:
    /// A generation that the cells can be run from.
    struct Waypoint {
        Moment moment;
        World world;
        /// The first that is still to happen.
        std::size_t event = 0;
    };
    class Walk;

    /// The start, and a few that have been passed since, by their generations.
    std::vector<Waypoint> waypoints_;
    Events events_;
    Index event_bytes_ = 0;
};

} // namespace chromalife::in_view
