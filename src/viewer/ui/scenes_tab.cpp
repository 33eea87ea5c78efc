#include "io/document.hpp"
#include "platform/embedded_file.hpp"
#include "viewer/ui/tabs.hpp"
#include "viewer/ui/theme.hpp"

#include <fmt/format.h>

#include <utility>

namespace chromalife::viewer {

std::span<const EmbeddedFile> gallery_files();

namespace {

std::optional<io::Image> picture_of(const Preset& preset) {
    if (preset.file.empty()) {
        const auto found = std::ranges::find(gallery_files(), preset.name + ".jpg", &EmbeddedFile::name);
        return found == gallery_files().end() ? std::nullopt
                                              : std::optional(io::read_jpeg(preset.name, std::string(found->text)));
    }
    const io::Document document = io::read_document(editor::PresetShelf::picture_file(preset.file));
    const auto* const replay = std::get_if<io::Replay>(&document);
    const auto* const image = replay != nullptr ? &replay->image : std::get_if<io::Image>(&document);
    return image != nullptr ? std::optional(*image) : std::nullopt;
}

Thumbnail thumbnail_of(const Preset& preset) {
    constexpr Index most_pixels = Index{1} << 24;
    Thumbnail thumbnail;
    try {
        if (const std::optional<io::Image> image = picture_of(preset); image && image->size.cells() <= most_pixels) {
            thumbnail.set_shrunk({image->size, image->decode()});
        }
    } catch (const Error&) {
        return {}; // A scene that the user has put there by hand need not have one.
    }
    return thumbnail;
}

} // namespace

void ScenesTab::draw() {
    present_preset();
    ImGui::BeginChild("browser");
    browser();
    ImGui::EndChild();
}

void ScenesTab::present_preset() {
    const std::string present = controller_.simulator.preset();
    const bool is_changed = controller_.shelf.is_changed();
    const float button = 4 * ImGui::GetFontSize();
    const float rest = ImGui::GetContentRegionAvail().x - button;
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(present.empty() ? "Pick a scene below" : present.c_str());
    if (is_changed) {
        ImGui::SameLine();
        colored_text(error_color, "changed");
        ImGui::SameLine(rest);
        if (ImGui::Button("Revert", {button, 0})) {
            controller_.messages.attempt([&] { controller_.simulator.open({.preset = present}); });
        }
        tooltip("Open the preset again, as it is stored");
    }

    ImGui::SetNextItemWidth(rest - ImGui::GetStyle().ItemSpacing.x);
    const bool is_entered = input_text("##name", name_, "A name for this look");
    ImGui::SameLine();
    if (ImGui::Button("Keep", {button, 0}) || is_entered) {
        // Without a name, a preset of the user's keeps its own.
        const std::string name = trimmed(name_).empty() && controller_.shelf.is_users(present) ? present : name_;
        if (controller_.messages.attempt([&] { controller_.shelf.save(name, controller_.stage()); }).empty()) {
            name_.clear();
        }
    }
    tooltip(
        "Save the rules, colors and other settings as a preset of your own. One of yours with that name is replaced.");
}

void ScenesTab::browser() {
    const std::vector<editor::PresetShelf::Entry>& entries = controller_.shelf.entries();
    if (const std::pair now{controller_.shelf.revision(), ImGui::GetFontSize()};
        std::exchange(pictures_made_for_, now) != now) {
        pictures_.clear();
    }
    const char* group = nullptr;
    for (int column = 0; const auto& [preset, its_group] : entries) {
        if (std::exchange(group, its_group) != its_group) {
            heading(group);
            column = 0;
        }
        if (column++ % 2 == 1) {
            ImGui::SameLine();
        }
        tile(preset);
    }
}

void ScenesTab::tile(const Preset& preset) {
    const bool is_present = preset.name == controller_.simulator.preset();
    const ImVec2 size = Thumbnail::usual_size();
    const bool is_in_sight = ImGui::IsRectVisible(size);
    if (is_in_sight && !pictures_.contains(preset.name)) {
        pictures_[preset.name] = thumbnail_of(preset);
    }
    ImGui::PushID(preset.name.c_str());
    const auto picture = pictures_.find(preset.name);
    if (picture != pictures_.end() ? picture->second.button(is_present) : Thumbnail().button(is_present)) {
        scrolled_to_ = preset.name;
        controller_.messages.attempt([&] { controller_.simulator.open({.preset = preset.name}); });
    }
    ImGui::PopID();
    tooltip(std::string(trimmed(fmt::format("{}\n{}", preset.scene.description, preset.scene.credit))));
    widgets_.offer_learning({remote::Order::Kind::preset, preset.name, {}});
    if (is_present && std::exchange(scrolled_to_, preset.name) != preset.name) {
        ImGui::SetScrollHereY();
    }

    const ImVec2 end = ImGui::GetItemRectMax();
    const ImVec2 first{ImGui::GetItemRectMin().x, end.y - ImGui::GetTextLineHeight() - 2};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(first, end, true);
    list.AddRectFilled(first, end, is_present ? accent_color : IM_COL32(0, 0, 0, 190));
    list.AddText({first.x + 4, first.y}, IM_COL32_WHITE, preset.name.c_str());
    list.PopClipRect();
}

} // namespace chromalife::viewer
