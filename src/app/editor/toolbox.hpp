#pragma once

#include "app/editor/selection.hpp"

namespace chromalife::editor {

enum class Tool { pencil, brush, stamp, select };

/// A state's number, and its name if it has one: "3 (wire)".
[[nodiscard]] std::string state_label(const Rule& rule, int state);

/// Draws, paints, stamps, selects and pastes in the layer that is shown. Positions are in cells.
class Toolbox {
public:
    explicit Toolbox(EditSession& session);
    Toolbox(const Toolbox&) = delete;
    Toolbox& operator=(const Toolbox&) = delete;

    PerChannel<bool> channels{true, true, true};
    /// Across, in cells, or in larger steps under a scale or with levels.
    int brush_size = 5;
    /// The share of the cells under the brush that come alive.
    float brush_fill = 1;
    /// What the brush paints in a channel whose table has such a state.
    int brush_state = 1;
    Stamp stamp;
    std::string stamp_name;
    Selection selection;

    [[nodiscard]] Tool tool() const { return tool_; }
    void choose(Tool next);
    /// In cells.
    [[nodiscard]] int brush_width() const;
    /// The rule of the first chosen channel whose states have meanings of their own; perhaps null.
    [[nodiscard]] const Rule* rule_with_states() const;
    /// The state of the first chosen channel in which a cell is not dead, or else 0. Nothing outside the world.
    [[nodiscard]] std::optional<int> state_at(Position cell) const;

    void choose_stamp(const ClassicPattern& pattern);
    /// Where the stamp would go: around `middle`, moved to lie within the world.
    [[nodiscard]] Box stamp_box(Position middle) const;
    /// Where the selection would land, while it is being dragged.
    [[nodiscard]] std::optional<Box> landing_box() const;

    /// A drag uses the tool that it starts with. That of the select tool moves a selection that it starts in.
    void press(Position cell, Tool with, bool erases);
    void drag(Position cell);
    void release();
    /// A whole stroke of the brush, which leaves the mouse's drag as it is.
    void brush(Position from, Position to, bool erases);
    /// Ends a drag with nothing more done, as when the world under it is replaced.
    void abandon_drag();
    [[nodiscard]] bool is_dragging() const { return dragging_.has_value(); }

    /// Makes a pattern the stamp, for one landing. Its dead cells and its rule leave the world as it is.
    void pick_up(const std::string& text);
    [[nodiscard]] bool is_pasting() const { return tool_ == Tool::stamp && tool_before_paste_; }
    void land(Position middle);
    /// Leaves a paste, or else the stamp or the select tool for the pencil or brush that was in use, and the selection.
    void cancel_tool();

private:
    [[nodiscard]] Point cell_at(Position position) const;
    void change(Edit& edit, const Box& box, const std::function<std::optional<std::uint8_t>(int, Point)>& brush) const;
    /// What the brush leaves in a cell.
    [[nodiscard]] std::uint8_t paint(int channel, Point cell) const;
    void stroke(Position from, Position to, bool erases) const;
    void draw_line(Position from, Position to) const;
    void check_fits(const Stamp& pattern) const;
    void warn_of_other_rule(const io::Pattern& pattern) const;
    [[nodiscard]] Box box_around(Position middle, Size size) const;

    EditSession& session_;
    Simulator& simulator_;
    Tool tool_ = Tool::brush;
    Tool drawing_tool_ = Tool::brush;
    std::optional<Tool> tool_before_paste_;
    bool is_moving_selection_ = false;
    std::optional<Tool> dragging_;
    bool erasing_ = false;
    Position pressed_at_;
    Position last_;
    std::uint64_t spray_seed_ = 0;
};

} // namespace chromalife::editor
