#pragma once

#include "engine/cells/cpu/block_page.hpp"

namespace chromalife::cpu {

/// Copies blocks between the planes of a bounded world and the lanes of a BlockPage. A block is named by its corner.
class BlockCopier {
public:
    explicit BlockCopier(const Layout& layout) : layout_(layout) {}

    /// Whether a block with its margin reaches past an edge.
    [[nodiscard]] bool is_at_edge(Point corner, Index reach) const {
        return std::min(corner.x, corner.y) == 0 || corner.x + block_side + BlockPage::margin > layout_.width ||
               corner.y + block_side + reach > layout_.layers;
    }
    /// Fills a lane with a block and what is seen within `reach` of it.
    void gather(const Word* plane, Point corner, Index reach, Word* lane) const;
    /// The reverse, for the block alone.
    void scatter(const Word* lane, Point corner, Word* plane) const;
    /// Clears a lane's cells that lie beyond a dead or twisted edge, and with `beyond_loops` beyond any.
    void clip(Word* lane, Point corner, Index reach, bool beyond_loops) const;

private:
    void gather_at_edge(const Word* plane, Point corner, Index reach, Word* lane) const;
    void add_twisted_margin(const Word* plane, Point corner, Index reach, Word* lane) const;

    const Layout& layout_;
};

} // namespace chromalife::cpu
