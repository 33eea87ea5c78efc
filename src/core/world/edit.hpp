#pragma once

#include "core/world/world.hpp"

#include <functional>
#include <span>

namespace chromalife {

/// Cells that were placed by hand: a piece of a stroke, a paste, or a selection that was moved. As in a pattern file,
/// their places count from the middle of the world, so they suit a world of another size too.
class Edit {
public:
    /// Cells of one state that follow one another among the values of a box.
    struct Run {
        Index offset;
        Index length;
        std::uint8_t state;
    };
    /// The state to place in a cell, or nothing to leave it alone.
    using Brush = std::function<std::optional<std::uint8_t>(Point)>;
    using PatchSink = std::function<void(int channel, const Box& box, std::span<const Run> runs)>;

    Edit() = default;
    /// From what bytes() gave. Throws an InputError if that is damaged.
    explicit Edit(std::string_view bytes);

    /// Asks the brush about each cell of a box that lies in the world. It goes over what was added before.
    void add(const World& world, int channel, const Box& box, const Brush& brush);

    [[nodiscard]] bool empty() const { return bytes_.empty(); }
    /// docs/internals/formats.md defines them.
    [[nodiscard]] std::string_view bytes() const { return bytes_; }
    [[nodiscard]] bool is_alike_in_all_channels() const;
    /// Why a world cannot take it; empty if it can.
    [[nodiscard]] std::string why_not_in(const World& world) const;
    /// In the order in which they were added.
    void for_each_patch(const World& world, const PatchSink& visit) const;

private:
    std::string bytes_;
    /// Where the last patch starts. The next channel's is usually the same, and then shares it.
    std::size_t last_patch_ = 0;
};

} // namespace chromalife
