#include "app/panel/setting_widgets.hpp"

#include "app/panel/theme.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace chromalife::viewer {
namespace {

remote::Order order_to_set(const Setting& setting, std::string_view value) {
    return {remote::Order::Kind::setting, std::string(setting.key), std::string(value)};
}

/// The colors that a word of a list stands for, if any.
std::vector<Rgb> colors_of(const Setting& setting, std::string_view word) {
    if (setting.key == "gradient") {
        return parse_gradient(word).colors;
    }
    const Palette palette =
        setting.type.kind == SettingType::Kind::palette ? parse_palette(word) : Palette{.shows_states = true};
    return palette.shows_states ? std::vector<Rgb>{}
                                : std::vector{palette.inks[0], palette.inks[1], palette.inks[2], palette.background};
}

/// At the right end of the last widget.
void draw_swatches(std::span<const Rgb> colors) {
    const float width = 4.5F * ImGui::GetFontSize() / static_cast<float>(colors.size());
    const ImVec2 end = ImGui::GetItemRectMax();
    for (float left = end.x - 5 * ImGui::GetFontSize(); const Rgb color : colors) {
        ImGui::GetWindowDrawList()->AddRectFilled({left, ImGui::GetItemRectMin().y + 2}, {left + width, end.y - 2},
                                                  plain_color(color));
        left += width;
    }
}

} // namespace

Form::Apply SettingWidgets::setter(const Setting& setting) const {
    return [&session = controller.session, key = setting.key](const std::string& text) { session.set(key, text); };
}

void SettingWidgets::apply(const Setting& setting, std::string_view value) {
    controller.messages.attempt([&] { controller.session.set(setting.key, value); });
}

Form::Row SettingWidgets::row_for(const Setting& setting, const char* label) {
    return {label != nullptr ? label : setting.label,
            fmt::format("{}\n--{}", setting.control.tip != nullptr ? setting.control.tip : setting.help, setting.key)};
}

void SettingWidgets::offer_learning(const remote::Order& order, int part) {
    if (show.remote.midi() != nullptr && ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        show.remote.learning = {{}, order, part};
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
    const std::string value = setting.text(controller.simulator.settings());
    if (!setting.control.sliders.empty()) {
        sliders(setting, value);
        return;
    }
    ImGui::BeginGroup();
    if (setting.type.kind == SettingType::Kind::palette) {
        const auto named = std::ranges::find(named_palettes(), value, &NamedPalette::colors);
        const bool shows_states = controller.simulator.view().palette.shows_states;
        word_list(setting, named != named_palettes().end() ? named->name
                                                           : (shows_states ? std::string_view(value) : "your own"));
        if (!shows_states) {
            inks(setting);
        }
    } else if (setting.type.kind == SettingType::Kind::choice) {
        const std::size_t colon = value.find(':');
        word_list(setting, value.substr(0, colon));
        if (colon != std::string::npos) {
            form.text(row_for(setting, setting.control.detail_label), value, setter(setting));
        }
    } else {
        form.text(row_for(setting), value, setter(setting));
    }
    ImGui::EndGroup();
    offer_learning(order_to_set(setting, value));
}

/// The world follows a slider as it moves, unless that would start it over.
void SettingWidgets::sliders(const Setting& setting, const std::string& value) {
    const std::vector<std::string_view> parts = split(value, ',');
    for (std::size_t index = 0; index < std::min(parts.size(), setting.control.sliders.size()); ++index) {
        const Slider& slider = setting.control.sliders[index];
        const auto apply_part = [&](const std::string& text) {
            std::vector<std::string_view> next = parts;
            next[index] = text;
            controller.session.set(setting.key, fmt::to_string(fmt::join(next, ",")));
        };
        ImGui::BeginGroup();
        form.slider(row_for(setting, slider.label), slider, std::string(parts[index]), setting.effect <= Effect::rate,
                    apply_part, setting.type.words.empty() ? "" : setting.type.words.front());
        ImGui::EndGroup();
        offer_learning(order_to_set(setting, value), static_cast<int>(index));
    }
}

void SettingWidgets::word_list(const Setting& setting, std::string_view chosen) {
    const std::vector<std::string_view>& words = setting.type.words;
    const Form::Row row = row_for(setting);
    ImGui::PushID(row.label);
    Form::label(row);
    if (ImGui::BeginCombo("##words", std::string(chosen).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const std::string_view word : words) {
            if (ImGui::Selectable(std::string(word).c_str(), word == chosen)) {
                apply(setting, word);
            }
            draw_swatches(colors_of(setting, word));
        }
        ImGui::EndCombo();
    } else {
        tooltip(row.tip);
    }
    ImGui::PopID();
}

void SettingWidgets::inks(const Setting& setting) {
    constexpr std::array names{"The red grid's ink", "The green grid's ink", "The blue grid's ink", "The background"};
    Palette palette = controller.simulator.view().palette;
    Form::label({"Inks", "Click one to change it. The last is the background."});
    const ImVec2 size{share_of_row(names.size()), ImGui::GetFrameHeight()};
    for (std::size_t index = 0; index < names.size(); ++index) {
        Rgb& color = index < channel_count ? palette.inks[index] : palette.background;
        ImVec4 shares = ImGui::ColorConvertU32ToFloat4(plain_color(color));
        if (index > 0) {
            ImGui::SameLine();
        }
        if (ImGui::ColorButton(names[index], shares, ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                               size)) {
            ImGui::OpenPopup(names[index]);
        }
        frame_last_item(quiet_color, 1);
        tooltip(names[index]);
        if (ImGui::BeginPopup(names[index])) {
            if (std::array picked{shares.x, shares.y, shares.z}; ImGui::ColorPicker3(
                    "##picker", picked.data(), ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex)) {
                std::ranges::transform(picked, color.begin(),
                                       [](float share) { return static_cast<std::uint8_t>(std::lround(255 * share)); });
                apply(setting, to_string(palette));
            }
            ImGui::EndPopup();
        }
    }
}

} // namespace chromalife::viewer
