#pragma once

#include "app/editor/controller.hpp"
#include "core/base/typed.hpp"

#include <imgui.h>

#include <map>

namespace chromalife::viewer {

/// Shows while the cursor is on the last widget.
void tooltip(const std::string& text);
void heading(const char* text);
/// The width of each of some widgets that share a row.
[[nodiscard]] float share_of_row(int count);
/// A button that is colored while it is on.
bool toggle_button(const char* label, bool is_on, float width = 0, ImU32 color = 0);
/// A row of such buttons. Returns the one that is chosen afterward.
[[nodiscard]] int choice_row(int chosen, std::span<const char* const> labels, std::span<const char* const> tips = {});
/// A field that grows with what is pasted into it. True when Enter is pressed.
bool input_text(const char* id, std::string& text, const char* hint = "");
/// The same for many lines, where Enter starts another. True when Ctrl+Enter is pressed.
bool input_lines(const char* id, std::string& text, ImVec2 size);

/// Rows of a label and a control. Each hands a new value over as text, so that it is checked as a flag would be. One
/// that is refused stays in its field, framed in red, and the reason goes to the messages.
class Form {
public:
    using Apply = std::function<void(const std::string&)>;
    struct Row {
        const char* label;
        std::string tip;
    };

    explicit Form(editor::Controller& controller) : controller_(controller) {}

    /// Leaves the rest of the row to the next widget.
    static void label(const Row& row);
    /// Applied with Enter or a click elsewhere. It leaves `spare` of the row's width to others. False while refused.
    bool text(const Row& row, const std::string& value, const Apply& apply, float spare = 0);
    /// The same across the whole row, in as many lines as it needs.
    void long_text(const Row& row, const std::string& value, const Apply& apply);
    /// With its number in a field beside it. Unless it `is_live`, it waits until it is let go. Where `word` is given,
    /// the far end stands for that.
    void slider(const Row& row, const Slider& slider, const std::string& value, bool is_live, const Apply& apply,
                std::string_view word = "");
    /// The same for a number in memory.
    template <typename Number>
    void slider(const Row& row, const Slider& slider, Number& number) {
        this->slider(row, slider, std::to_string(number), true, [&](const std::string& text) {
            number = static_cast<Number>(typed::number(text, slider.range.low, slider.range.high));
        });
    }
    /// Says so if it fails.
    void attempt(const std::function<void()>& action) { controller_.messages.attempt(action); }
    /// A button for what a key does.
    void key_button(const char* label, const char* chord, float width, const char* tip, bool is_on = false);

private:
    struct Field {
        std::string text;
        std::string text_before_typing;
        /// What it held when it was refused.
        std::string value;
        double dragged = 0;
        bool is_typed_in = false;
        bool is_dragged = false;
        std::string problem;
    };

    /// That of the present row. It holds `shown`, unless it is being typed in or has been refused.
    Field& field_for(const std::string& shown);
    void finish_field(Field& field, bool is_entered, const Apply& apply);

    editor::Controller& controller_;
    std::map<ImGuiID, Field> fields_;
};

} // namespace chromalife::viewer
