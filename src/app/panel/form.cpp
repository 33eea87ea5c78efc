#include "app/panel/form.hpp"

#include "app/panel/theme.hpp"

#include <fmt/printf.h>

#include <cmath>
#include <limits>

namespace chromalife::viewer {
namespace {

/// In heights of the font.
constexpr float label_width = 5.6F;
constexpr float number_width = 3.9F;

int resize_text(ImGuiInputTextCallbackData* data) {
    auto& text = *static_cast<std::string*>(data->UserData);
    text.resize(data->BufTextLen);
    data->Buf = text.data();
    return 0;
}

constexpr ImGuiInputTextFlags text_flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackResize;

/// Broken after a separator where there is one, since ImGui does not wrap a field.
std::string in_lines(std::string_view text, float width) {
    const auto longest = static_cast<std::size_t>(width / ImGui::CalcTextSize("0").x);
    std::string lines;
    while (text.size() > longest && ImGui::CalcTextSize(std::string(text.substr(0, 2 * longest)).c_str()).x > width) {
        const std::size_t last = std::min(text.find_last_of("/;,+", longest - 1), longest - 1);
        lines.append(text.substr(0, last + 1)).push_back('\n');
        text.remove_prefix(last + 1);
    }
    return lines.append(text);
}

} // namespace

void tooltip(const std::string& text) {
    // Wait until the mouse has moved, or the tooltip would cover what a click has just opened.
    const ImGuiIO& io = ImGui::GetIO();
    const bool has_moved = std::hypot(io.MousePos.x - io.MouseClickedPos[0].x,
                                      io.MousePos.y - io.MouseClickedPos[0].y) > io.MouseDragThreshold;
    if (!text.empty() && has_moved && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) &&
        !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(22 * ImGui::GetFontSize());
        ImGui::TextUnformatted(text.c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void heading(const char* text) {
    if (ImGui::GetCursorPosY() > ImGui::GetFontSize()) {
        ImGui::Spacing();
    }
    colored_text(quiet_color, text);
}

float share_of_row(int count) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    return std::floor((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap);
}

bool toggle_button(const char* label, bool is_on, float width, ImU32 color) {
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered}) {
        ImGui::PushStyleColor(part, is_on ? (color != 0 ? color : accent_color) : ImGui::GetColorU32(part));
    }
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {width > 0 ? 0 : ImGui::GetStyle().FramePadding.x, ImGui::GetStyle().FramePadding.y});
    const bool is_clicked = ImGui::Button(label, {width, 0});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    return is_clicked;
}

int choice_row(int chosen, std::span<const char* const> labels, std::span<const char* const> tips) {
    const auto count = static_cast<float>(labels.size());
    const float width = std::floor((ImGui::GetContentRegionAvail().x + 1) / count) - 1;
    int next = chosen;
    for (int index = 0; index < std::ssize(labels); ++index) {
        if (index > 0) {
            ImGui::SameLine(0, 1);
        }
        next = toggle_button(labels[index], index == chosen, width) ? index : next;
        tooltip(index < std::ssize(tips) ? tips[index] : "");
    }
    return next;
}

bool input_text(const char* id, std::string& text, const char* hint) {
    return ImGui::InputTextWithHint(id, hint, text.data(), text.size() + 1,
                                    text_flags | ImGuiInputTextFlags_AutoSelectAll, resize_text, &text);
}

bool input_lines(const char* id, std::string& text, ImVec2 size) {
    const std::string typed = text;
    // With EnterReturnsTrue, Dear ImGui would keep the text to itself until then.
    ImGui::InputTextMultiline(id, text.data(), text.size() + 1, size,
                              ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_AllowTabInput, resize_text,
                              &text);
    // Escape would take back all that has been typed since the click.
    if (ImGui::IsItemDeactivated()) {
        text = typed;
    }
    return ImGui::IsItemDeactivated() && ImGui::GetIO().KeyCtrl && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
}

void Form::label(const Row& row) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(row.label);
    tooltip(row.tip);
    ImGui::SameLine(ImGui::GetCursorPosX() + label_width * ImGui::GetFontSize());
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

Form::Field& Form::field_for(const std::string& shown) {
    Field& field = fields_[ImGui::GetID("field")];
    if (field.value != shown) {
        field.value = shown;
        field.problem.clear();
    }
    if (!field.is_typed_in && field.problem.empty()) {
        field.text = shown;
    }
    return field;
}

void Form::finish_field(Field& field, bool is_entered, const Apply& apply) {
    field.is_typed_in = ImGui::IsItemActive();
    if (ImGui::IsItemActivated()) {
        field.text_before_typing = field.text;
    }
    // Escape has put that text back.
    if (is_entered || (ImGui::IsItemDeactivated() && field.text != field.text_before_typing)) {
        field.problem = controller_.messages.attempt([&] { apply(replaced(field.text, "\n", "")); });
    } else if (ImGui::IsItemDeactivated()) {
        field.problem.clear();
    }
    if (!field.problem.empty()) {
        frame_last_item(error_color, 2);
    }
}

bool Form::text(const Row& row, const std::string& value, const Apply& apply, float spare) {
    ImGui::PushID(row.label);
    label(row);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - spare);
    Field& field = field_for(value);
    finish_field(field, input_text("##text", field.text), apply);
    tooltip(row.tip);
    ImGui::PopID();
    return field.problem.empty();
}

void Form::long_text(const Row& row, const std::string& value, const Apply& apply) {
    constexpr std::ptrdiff_t most_lines = 6;
    const ImGuiStyle& style = ImGui::GetStyle();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(row.label);
    Field& field = field_for(in_lines(value, width - 2 * style.FramePadding.x - style.ScrollbarSize));
    const auto lines = static_cast<float>(std::min(std::ranges::count(field.value, '\n') + 1, most_lines));
    ImGui::SetNextItemWidth(width);
    const bool is_entered =
        lines == 1
            ? input_text("##text", field.text)
            : ImGui::InputTextMultiline("##lines", field.text.data(), field.text.size() + 1,
                                        {width, lines * ImGui::GetFontSize() + 2 * style.FramePadding.y + 1},
                                        text_flags | ImGuiInputTextFlags_CtrlEnterForNewLine, resize_text, &field.text);
    finish_field(field, is_entered, apply);
    tooltip(row.tip);
    ImGui::PopID();
}

void Form::slider(const Row& row, const Slider& slider, const std::string& value, bool is_live, const Apply& apply,
                  std::string_view word) {
    constexpr double most = std::numeric_limits<double>::max();
    const auto spelled = [&](double number) {
        return !word.empty() && number == slider.range.high ? std::string(word) : fmt::sprintf(slider.format, number);
    };
    const double number = value == word ? slider.range.high : parse_number(value, -most, most);
    // A number that the slider's format would hide, or that is too long for the field.
    const bool is_unusual =
        number != 0 && (std::abs(number) >= 1e6 ||
                        fmt::sprintf(slider.format, number).find_first_of("123456789") == std::string::npos);

    ImGui::PushID(row.label);
    label(row);
    Field& before = fields_[ImGui::GetID("field")];
    Field& field = field_for(before.is_dragged ? spelled(before.dragged)
                                               : (value == word ? value
                                                                : (is_unusual ? fmt::format("{:.2g}", number)
                                                                              : fmt::sprintf(slider.format, number))));
    field.dragged = field.is_dragged ? field.dragged : number;
    const float field_width = number_width * ImGui::GetFontSize();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - field_width - ImGui::GetStyle().ItemSpacing.x);
    ImGui::SliderScalar("##slider", ImGuiDataType_Double, &field.dragged, &slider.range.low, &slider.range.high, "",
                        ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat |
                            (slider.is_logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    field.is_dragged = ImGui::IsItemActive();
    if (is_live ? ImGui::IsItemEdited() : ImGui::IsItemDeactivatedAfterEdit()) {
        controller_.messages.attempt([&] { apply(spelled(field.dragged)); });
    }
    tooltip(row.tip);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(field_width);
    finish_field(field, input_text("##number", field.text), apply);
    ImGui::PopID();
}

void Form::key_button(const char* label, const char* chord, float width, const char* tip, bool is_on) {
    if (toggle_button(label, is_on, width, std::string_view(chord) == "V" ? alert_color : 0)) {
        controller_.handle(editor::KeyPress{chord});
    }
    tooltip(fmt::format("{} ({})", tip, chord));
}

} // namespace chromalife::viewer
