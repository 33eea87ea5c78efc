#pragma once

#include "engine/plane/page.hpp"
#include "engine/plane/sparse_cells.hpp"

namespace chromalife::plane {

/// The cells of an unbounded world as the dense engines store them: just the tiles that have any.
class TileCells final : public SparseCells {
public:
    /// It may be empty.
    using MakePool = std::function<std::unique_ptr<BlockPool>()>;

    TileCells(const World& world, const Rule& rule, std::unique_ptr<PageStepper> stepper, MakePool make_pool,
              std::int64_t most_bytes);

    [[nodiscard]] std::unique_ptr<SparseCells> clone() const override { return std::make_unique<TileCells>(*this); }
    [[nodiscard]] bool equals(const SparseCells& other) const override {
        return tiles_ == dynamic_cast<const TileCells&>(other).tiles_;
    }
    [[nodiscard]] std::unique_ptr<SparseCells> after(std::int64_t generations,
                                                     const std::function<void()>& heartbeat) const override;
    /// The same for the channels of a world that runs them together. All are TileCells.
    [[nodiscard]] static PerChannel<std::shared_ptr<SparseCells>>
    after_together(const PerChannel<std::shared_ptr<SparseCells>>& channels, const World& world,
                   std::int64_t first_generation, std::int64_t generations, const std::function<void()>& heartbeat);

    [[nodiscard]] double updates_made() const override { return updates_made_; }

    void load_plane(int plane, const Box& area, std::span<CellGroup> groups) const override;
    void write(const Box& box, std::span<const std::uint8_t> states) override;
    [[nodiscard]] CellTree tree() const override;
    void assign(const CellTree& tree) override;

    [[nodiscard]] std::int64_t population() const override;
    [[nodiscard]] Box bounds() const override;
    [[nodiscard]] bool has_cells_in(const Box& box) const override;
    void mark_blocks(int level, const Box& blocks, std::span<std::uint8_t> marks) const override;

private:
    /// What all copies share.
    struct Setting {
        World world;
        Rule rule;
        int planes;
        std::unique_ptr<PageStepper> stepper;
        MakePool make_pool;
        std::int64_t most_bytes;
    };

    /// A pool that stays behind when its cells are copied.
    struct OwnPool : std::unique_ptr<BlockPool> {
        OwnPool() = default;
        OwnPool(const OwnPool& /*other*/) : unique_ptr() {}
        OwnPool(OwnPool&&) = default;
        OwnPool& operator=(OwnPool&&) = default;
    };

    explicit TileCells(std::shared_ptr<Setting> setting) : setting_(std::move(setting)) {}

    /// Calls `visit(corner, tile)` for the tiles that a box touches, until that returns false.
    template <typename Visit>
    void for_each_tile(const Box& box, Visit visit) const;
    /// Adds the tiles that cells may have come to within `reach`, some of them more than once.
    void add_tiles_within(Index reach, std::vector<Point>& places) const;
    /// These two take one channel, or all that run together.
    [[nodiscard]] static std::vector<TileCells> stepped(std::span<const TileCells* const> group, int generations,
                                                        Index reach);
    [[nodiscard]] static std::vector<TileCells>
    group_after(std::vector<const TileCells*> group, std::int64_t generations, const std::function<void()>& heartbeat);
    void forget_blocks();
    void fill(const Piece& piece, Page& page) const;
    void check_room(double tiles) const;

    std::shared_ptr<Setting> setting_;
    Tiles tiles_;
    double updates_made_ = 0;
    /// after() hands it on to its result.
    mutable OwnPool pool_;
};

} // namespace chromalife::plane
