#pragma once

#include "app/editor/selection.hpp"
#include "simulation/analysis/census.hpp"

namespace chromalife::editor {

/// "red: block (xs4_33), a still life" for the object at a cell or just beside it. Nothing if there is none.
[[nodiscard]] std::optional<std::string> describe_object_at(EditSession& session, Point cell);

/// A census of the world for the panel, and the way to each of its objects.
class ObjectList {
public:
    struct Row {
        std::string apgcode;
        std::string label;
        /// Of the first of its kind. It is empty for what is active.
        objects::Cells shape;
        std::vector<Box> places;
    };

    explicit ObjectList(Simulator& simulator) : simulator_(simulator) {}

    /// Throws an InputError if the channel has no census, or so many cells that the window would stall.
    void take(int channel);
    void clear() { channel_.reset(); }
    /// The one that it has, if any.
    [[nodiscard]] std::optional<int> channel() const { return channel_; }
    [[nodiscard]] std::int64_t generation() const { return generation_; }
    /// The commonest first.
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    /// Where an object of a kind is now, and another one each time. It takes the census anew if the cells have changed.
    [[nodiscard]] std::optional<Box> next_place_of(const std::string& apgcode);

private:
    Simulator& simulator_;
    std::optional<int> channel_;
    std::int64_t generation_ = 0;
    std::int64_t revision_ = 0;
    std::vector<Row> rows_;
    std::map<std::string, std::size_t> visits_;
};

} // namespace chromalife::editor
