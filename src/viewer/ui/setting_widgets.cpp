#include "viewer/ui/setting_widgets.hpp"

#include "viewer/ui/theme.hpp"

#include <fmt/format.h>

namespace chromalife::viewer {

void SettingWidgets::apply(const std::string& key, const std::string& value) {
    fields_[key].problem = controller_.messages.attempt([&] { controller_.studio.set(key, value); });
    controller_.player.notice_new_world();
}

void SettingWidgets::show_problem(const std::string& key) {
    if (const std::string& problem = fields_[key].problem; !problem.empty()) {
        colored_text(error_color, problem);
    }
}

void SettingWidgets::text(const char* label, const std::string& key, const std::string& value) {
    Field& field = fields_[key];
    if (!field.active && field.problem.empty()) {
        field.text.assign(value.begin(), value.end());
        field.text.resize(value.size() + 4096);
    }
    const bool entered = ImGui::InputText(label, field.text.data(), field.text.size(),
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    field.active = ImGui::IsItemActive();
    if (entered) {
        apply(key, field.text.data());
    }
    show_problem(key);
}

void SettingWidgets::slider(const char* label, const std::string& key, double value, float low, float high,
                            bool logarithmic) {
    Field& field = fields_[key];
    if (!field.active) {
        field.number = static_cast<float>(value);
    }
    ImGui::SliderFloat(label, &field.number, low, high, "%.3f",
                       logarithmic ? ImGuiSliderFlags_Logarithmic : ImGuiSliderFlags_None);
    field.active = ImGui::IsItemActive();
    if (ImGui::IsItemDeactivatedAfterEdit()) {
        apply(key, fmt::format("{}", field.number));
    }
    show_problem(key);
}

void SettingWidgets::choice(const char* label, const std::string& key, std::string_view value,
                            std::span<const std::string_view> names) {
    if (ImGui::BeginCombo(label, std::string(value).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const std::string_view name : names) {
            if (ImGui::Selectable(std::string(name).c_str(), name == value)) {
                apply(key, std::string(name));
            }
        }
        ImGui::EndCombo();
    }
    show_problem(key);
}

} // namespace chromalife::viewer
