#include "viewer/ui/setting_widgets.hpp"

#include "viewer/ui/theme.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <limits>
#include <utility>

namespace chromalife::viewer {
namespace {

std::vector<double> numbers_in(std::string_view value) {
    constexpr double most = std::numeric_limits<double>::max();
    const std::vector<std::string_view> parts = split(value, ',');
    std::vector<double> numbers(parts.size());
    std::ranges::transform(parts, numbers.begin(),
                           [](std::string_view part) { return parse_number(part, -most, most); });
    return numbers;
}

void edit_color(const char* label, Rgb& color) {
    std::array<float, 3> shares{};
    std::ranges::transform(color, shares.begin(), [](std::uint8_t byte) { return static_cast<float>(byte) / 255; });
    if (ImGui::ColorEdit3(label, shares.data(), ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoLabel)) {
        std::ranges::transform(shares, color.begin(),
                               [](float share) { return static_cast<std::uint8_t>(std::lround(255 * share)); });
    }
    ImGui::SameLine();
}

} // namespace

void SettingWidgets::apply(const Setting& setting, std::string_view value) {
    fields_[&setting].problem = controller_.messages.attempt([&] { controller_.session.set(setting.key, value); });
}

void SettingWidgets::apply_from(const Setting& setting, const View& view) {
    const Settings& present = controller_.simulator.settings();
    if (view != present.view) {
        apply(setting, setting.text({present.world, view}));
    }
}

void SettingWidgets::show_problem(const Setting& setting) {
    if (const std::string& problem = fields_[&setting].problem; !problem.empty()) {
        colored_text(error_color, problem);
    }
}

void SettingWidgets::section(Control::Section section) {
    std::vector<const Setting*> rows;
    for (const Setting& setting : setting_table()) {
        if (setting.control.section == section) {
            rows.push_back(&setting);
        }
    }
    std::ranges::sort(rows, {}, [](const Setting* setting) { return setting->control.row; });
    for (const Setting* setting : rows) {
        control(*setting);
    }
}

void SettingWidgets::control(const Setting& setting) {
    const std::string value = setting.text(controller_.simulator.settings());
    if (!setting.control.sliders.empty()) {
        sliders(setting, value);
    } else if (setting.type.kind == SettingType::Kind::palette) {
        palette(setting, value);
    } else if (setting.type.kind == SettingType::Kind::choice) {
        const std::size_t colon = value.find(':');
        word_list(setting, value.substr(0, colon));
        if (colon != std::string::npos) {
            text_field(setting, setting.control.detail_label, value);
        }
    } else {
        text_field(setting, setting.label, value);
    }
}

void SettingWidgets::text_field(const Setting& setting, const char* label, const std::string& value) {
    Field& field = fields_[&setting];
    if (!field.active && field.problem.empty()) {
        field.text.assign(value.begin(), value.end());
        field.text.resize(value.size() + 4096);
    }
    const bool entered = ImGui::InputText(label, field.text.data(), field.text.size(),
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    field.active = ImGui::IsItemActive();
    if (entered) {
        apply(setting, field.text.data());
    }
    show_problem(setting);
}

/// The view follows a slider as it moves. The world waits until it is let go, since some of its changes are costly.
/// Where a number may also be a word, such as "max", the slider's far end stands for that.
void SettingWidgets::sliders(const Setting& setting, const std::string& value) {
    const bool is_live = setting.effect == Effect::view;
    const std::string_view word = setting.type.words.empty() ? "" : setting.type.words.front();
    const double far_end = setting.control.sliders.front().range.high;
    Field& field = fields_[&setting];
    if (!std::exchange(field.active, false)) {
        field.numbers = value == word ? std::vector{far_end} : numbers_in(value);
    }

    bool is_set = false;
    for (auto number = field.numbers.begin(); const Slider& slider : setting.control.sliders) {
        const ImGuiSliderFlags flags =
            (slider.is_logarithmic ? ImGuiSliderFlags_Logarithmic : 0) | (is_live ? ImGuiSliderFlags_AlwaysClamp : 0);
        ImGui::SliderScalar(slider.label != nullptr ? slider.label : setting.label, ImGuiDataType_Double, &*number++,
                            &slider.range.low, &slider.range.high, value == word ? value.c_str() : slider.format,
                            flags);
        field.active = field.active || ImGui::IsItemActive();
        is_set = is_set || (is_live ? ImGui::IsItemEdited() : ImGui::IsItemDeactivatedAfterEdit());
    }
    if (is_set) {
        const bool is_word = !word.empty() && field.numbers.front() >= far_end;
        apply(setting, is_word ? std::string(word) : fmt::to_string(fmt::join(field.numbers, ",")));
    }
    show_problem(setting);
}

void SettingWidgets::word_list(const Setting& setting, std::string_view chosen) {
    if (ImGui::BeginCombo(setting.label, std::string(chosen).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const std::string_view word : setting.type.words) {
            if (ImGui::Selectable(std::string(word).c_str(), word == chosen)) {
                apply(setting, word);
            }
        }
        ImGui::EndCombo();
    }
    show_problem(setting);
}

void SettingWidgets::palette(const Setting& setting, const std::string& value) {
    const auto named = std::ranges::find(named_palettes(), value, &NamedPalette::colors);
    word_list(setting, named == named_palettes().end() ? "custom" : named->name);

    View view = controller_.simulator.view();
    edit_color("red ink", view.palette.inks[0]);
    edit_color("green ink", view.palette.inks[1]);
    edit_color("blue ink", view.palette.inks[2]);
    edit_color("background", view.palette.background);
    ImGui::TextUnformatted("inks, background");
    apply_from(setting, view);
}

} // namespace chromalife::viewer
