#pragma once

#include "core/world/excerpt.hpp"
#include "engine/trails/history.hpp"
#include "engine/trails/patch_cache.hpp"

namespace chromalife::in_view {

/// The trails in view of a world whose cells are on a device, made on that device too. An excerpt around the view runs
/// beside the world on a second engine that stores all of its trails, and the view draws from that one.
///
/// It starts from the oldest cells of the history as if they had been placed. Its trails are then exact wherever
/// patches could prove theirs, but it proves nothing itself. So it serves a screen, and no file.
class Inset {
public:
    using Maker = std::function<std::unique_ptr<Engine>(const World&)>;

    /// `cells` are the world's own.
    Inset(Engine& cells, History& history, const Tiling& tiling, Maker make_engine)
        : cells_(cells), history_(history), tiling_(tiling), make_engine_(std::move(make_engine)) {}

    /// Nothing if it cannot show that.
    [[nodiscard]] std::optional<ColorSource> colors_for(const Sampling& sampling);

    /// These two come before the cells do the same.
    void hear(const Event& event);
    void advance(std::int64_t generations);
    /// It stops following the world, but keeps its engine for the next look.
    void forget() { excerpt_.reset(); }
    [[nodiscard]] std::int64_t last_look() const { return last_look_; }

private:
    [[nodiscard]] Box box_for(const Box& view) const;
    [[nodiscard]] bool rebuild(const Box& box);
    void run_until(std::int64_t generation);

    Engine& cells_;
    History& history_;
    const Tiling& tiling_;
    /// Null unless the cells are on a real device.
    Maker make_engine_;
    /// Of the excerpt. It starts at about a gigabyte's worth, and falls when the device has no room.
    Index most_cells_ = Index{1} << 26;
    std::unique_ptr<Engine> engine_;
    /// Set while the engine is up to date with the world, in `box_`.
    std::optional<Excerpt> excerpt_;
    Box box_;
    Index halo_ = 0;
    Index halo_left_ = 0;
    std::int64_t last_look_ = 0;
};

} // namespace chromalife::in_view
