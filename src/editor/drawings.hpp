#pragma once

#include "simulator/simulator.hpp"

namespace chromalife::editor {

/// Keeps the cells as they were drawn or pasted, so that a world which has run on can return to them.
class Drawings {
public:
    struct Drawing {
        std::int64_t generation;
        World world;
        std::string checkpoint;
    };

    /// The present cells are a new drawing.
    void note_drawn() { is_newly_drawn_ = true; }
    /// Undoing and redoing change a drawing, but make none.
    void note_changed() { is_newly_drawn_ = is_newly_drawn_ || latest_; }
    void note_cleared() { is_newly_drawn_ = false; }

    /// Copies the cells if they are newly drawn, and not too many.
    void keep(Simulator& simulator);
    /// The latest, or from an edit along the way the one of generation 0. It may be null.
    [[nodiscard]] const Drawing* go_back_from(std::int64_t generation);

private:
    std::optional<Drawing> latest_;
    /// The one of generation 0, once there is a later one.
    std::optional<Drawing> first_;
    bool is_newly_drawn_ = false;
};

} // namespace chromalife::editor
