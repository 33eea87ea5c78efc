#pragma once

#include "engine/cells/cpu/layout.hpp"
#include "engine/cells/packed/block_pool.hpp"

#include <functional>

/// The dense engines run an unbounded world in *pieces*: boxes where something may happen, each with a halo. Small
/// pieces stand side by side on a *page*, which is a small bounded world of one channel. Channels that run together
/// have a page each, with the same pieces.
namespace chromalife::plane {

struct Piece {
    /// By their columns and rows.
    Box tiles;
    /// Their cells, and the halo.
    Box cells;
    /// Where those start on the page, in words.
    Index first_word = 0;
};

struct PagePlan {
    Size size;
    std::vector<Piece> pieces;
};

/// Covers some tiles, by their columns and rows, with pieces whose halos are at least `reach` cells. A piece spans all
/// of a bounded side, so that it has the world's own edges there.
[[nodiscard]] std::vector<PagePlan> plan_pages(std::vector<Point> tiles, const World& world, Index reach);

/// A page's cells, laid out for the CPU's kernels. They start dead.
class Page {
public:
    Page(const World& world, const Rule& rule, Size size);

    [[nodiscard]] const cpu::Layout& layout() const { return layout_; }
    [[nodiscard]] int planes() const { return planes_; }
    /// As StateCode numbers them.
    [[nodiscard]] cpu::Word* plane(int index) {
        return stored(index == 0 ? present_ : index + 1 + present_ * odd_ages_);
    }
    [[nodiscard]] cpu::Word* row(int index, Index y) { return plane(index) + y * layout_.layer_words; }
    /// Room for the next generation of plane 0 and of the ages, and making that the present one.
    [[nodiscard]] cpu::Word* next() { return stored(1 - present_); }
    [[nodiscard]] cpu::Word* next_ages() { return stored(2 + (1 - present_) * odd_ages_); }
    void turn() { present_ = 1 - present_; }

private:
    [[nodiscard]] cpu::Word* stored(int index) {
        return words_.data() + layout_.guard_words() + index * layout_.plane_words;
    }

    cpu::Layout layout_;
    int planes_;
    /// How many planes after the ages of even generations those of odd ones lie.
    int odd_ages_;
    std::vector<cpu::Word> words_;
    int present_ = 0;
};

/// Runs the pages of one world: those of one channel, or of all three if they run together.
class PageStepper {
public:
    /// The channel is 0 where there is only one.
    using Visit = std::function<void(const PagePlan&, int channel, Page&)>;

    virtual ~PageStepper() = default;

    /// Tells what rule programs may ask: the world as it is now, and the generation that the next run starts from.
    virtual void resume(const World& /*world*/, std::int64_t /*generation*/) {}
    /// Calls `fill` with each page before, and `collect` after, perhaps for several pages at once. What lies within
    /// that many radii of an infinite side's edge is spoiled.
    virtual void run(std::span<const PagePlan> plans, int generations, const Visit& fill, const Visit& collect) = 0;
};

} // namespace chromalife::plane
