#pragma once

#include "engine/engine_options.hpp"
#include "engine/sampling.hpp"

#include <span>

namespace chromalife {

class Engine;

/// What a view does about trails that are not stored.
enum class TrailWait {
    /// It waits for them, however many they are.
    always,
    /// It waits for them, unless they are too many to store. Then it shows the cells.
    if_storable,
    /// The same for a screen, whose trails need not be proved.
    on_screen,
    /// For a screen too. It shows their cells, and they follow when they are ready.
    never,
};

/// Where a view gets its colors from.
struct ColorSource {
    Engine* source;
    /// In the world that is looked at.
    Sampling sampling;
    /// The cell of that world which the source has at 0, 0.
    Point origin{};

    [[nodiscard]] Sampling in_source() const {
        Sampling own = sampling;
        own.box = moved(own.box, {-origin.x, -origin.y});
        return own;
    }
};

/// Of the trails that have been read, those that could not be proved exact. Each counts once in a generation.
struct InexactTrails {
    std::int64_t in_all = 0;
    std::int64_t in_generation = 0;
};

/// Keeps the trails of a world. They follow the cells and never feed back, so a store is free to make them late, or
/// only when they are read. It is used through the functions of Engine that it is named for.
class TrailStore {
public:
    virtual ~TrailStore() = default;

    virtual void get_trails(int channel, const Box& box, std::span<float> trails) = 0;
    virtual void put_trails(int channel, const Box& box, std::span<const float> trails) = 0;
    /// Places cells along with their trails, or returns false if it has no better way than to write both.
    [[nodiscard]] virtual bool place_at_once(int /*channel*/, const Box& /*box*/,
                                             std::span<const std::uint8_t> /*states*/) {
        return false;
    }

    // For a store that lags behind the cells.

    virtual void catch_up() {}
    virtual void expect_look(std::int64_t /*generation*/) {}

    // For a store that has only the trails in view.

    [[nodiscard]] virtual KeepTrails kept() const { return KeepTrails::all; }
    /// Nothing where the view is to read the engine itself.
    [[nodiscard]] virtual std::optional<ColorSource> colors_for(const Sampling& /*sampling*/,
                                                                TrailWait /*trail_wait*/) {
        return std::nullopt;
    }
    virtual void take_in_rebuilt() {}
    [[nodiscard]] virtual InexactTrails inexact() const { return {}; }
};

} // namespace chromalife
