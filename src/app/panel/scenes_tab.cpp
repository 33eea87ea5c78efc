#include "app/panel/tabs.hpp"
#include "app/panel/theme.hpp"
#include "formats/document.hpp"
#include "system/platform/embedded_file.hpp"

#include <fmt/format.h>

#include <utility>

namespace chromalife::viewer {

std::span<const EmbeddedFile> gallery_files();

namespace {

std::optional<io::Image> picture_beside(const std::filesystem::path& file) {
    const io::Document document = io::read_document(io::picture_beside(file));
    const auto* const replay = std::get_if<io::Replay>(&document);
    const auto* const image = replay != nullptr ? &replay->image : std::get_if<io::Image>(&document);
    return image != nullptr ? std::optional(*image) : std::nullopt;
}

std::optional<io::Image> picture_of(const Preset& preset) {
    if (!preset.file.empty()) {
        return picture_beside(preset.file);
    }
    const auto found = std::ranges::find(gallery_files(), preset.name + ".jpg", &EmbeddedFile::name);
    return found == gallery_files().end() ? std::nullopt
                                          : std::optional(io::read_jpeg(preset.name, std::string(found->text)));
}

Thumbnail thumbnail_of(const std::function<std::optional<io::Image>()>& read) {
    constexpr Index most_pixels = Index{1} << 24;
    Thumbnail thumbnail;
    try {
        if (const std::optional<io::Image> image = read(); image && image->size.cells() <= most_pixels) {
            thumbnail.set_shrunk({image->size, image->decode()});
        }
    } catch (const Error&) {
        return {}; // A scene that the user has put there by hand need not have one.
    }
    return thumbnail;
}

/// Along the bottom of the last picture.
void caption(const std::string& text, bool is_present) {
    const ImVec2 end = ImGui::GetItemRectMax();
    const ImVec2 first{ImGui::GetItemRectMin().x, end.y - ImGui::GetTextLineHeight() - 2};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(first, end, true);
    list.AddRectFilled(first, end, is_present ? accent_color : IM_COL32(0, 0, 0, 190));
    list.AddText({first.x + 4, first.y}, IM_COL32_WHITE, text.c_str());
    list.PopClipRect();
}

} // namespace

bool ScenesTab::update() {
    if (since_listed_ && since_listed_->seconds() < 2) {
        return false;
    }
    since_listed_.emplace();
    const auto dropped = std::erase_if(recent_pictures_, [](const auto& one) {
        std::error_code ignored;
        return last_write_time(io::picture_beside(one.first), ignored) != one.second.first;
    });
    return std::exchange(recent_, io::list_recent_work(controller_.session.autosave.folder())) != recent_ ||
           dropped > 0;
}

void ScenesTab::draw() {
    present_preset();
    ImGui::BeginChild("browser");
    recent_work();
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
        keep(trimmed(name_).empty() && controller_.shelf.is_users(present) ? present : name_, false);
    }
    tooltip("Save the rules, the colors and any drawing as a preset of your own");
    if (to_replace_) {
        colored_text(error_color, fmt::format("You have a preset named {}.", in_quotes(*to_replace_)));
        if (toggle_button("Replace it", true, share_of_row(2), alert_color)) {
            keep(*to_replace_, true);
        }
        ImGui::SameLine();
        if (ImGui::Button("Cancel", {ImGui::GetContentRegionAvail().x, 0})) {
            to_replace_.reset();
        }
    }
}

void ScenesTab::keep(const std::string& name, bool may_replace) {
    controller_.messages.attempt([&] {
        if (controller_.shelf.save(name, controller_.stage(), may_replace)) {
            name_.clear();
            to_replace_.reset();
        } else {
            to_replace_ = trimmed(name);
        }
    });
}

void ScenesTab::recent_work() {
    constexpr std::size_t usually_shown = 2;
    if (recent_.empty()) {
        return;
    }
    heading("Recent");
    for (std::size_t i = 0; i < std::min(recent_.size(), shows_all_recent_ ? recent_.size() : usually_shown); ++i) {
        const std::filesystem::path& file = recent_[i].file;
        if (i % 2 == 1) {
            ImGui::SameLine();
        }
        if (std::error_code ignored;
            ImGui::IsRectVisible(Thumbnail::usual_size()) && !recent_pictures_.contains(file)) {
            recent_pictures_[file] = {last_write_time(io::picture_beside(file), ignored),
                                      thumbnail_of([&] { return picture_beside(file); })};
        }
        ImGui::PushID(file.filename().string().c_str());
        const auto picture = recent_pictures_.find(file);
        if (picture != recent_pictures_.end() ? picture->second.second.button(false) : Thumbnail().button(false)) {
            controller_.messages.attempt([&] {
                controller_.session.open({.file = file});
                controller_.player.set_paused(controller_.player.is_paused() || recent_[i].has_cells());
            });
        }
        ImGui::PopID();
        tooltip(fmt::format("Unsaved {}, kept as\n{}", recent_[i].has_cells() ? "cells" : "settings or keyframes",
                            file.string()));
        caption(fmt::format("{} {}", recent_[i].when(), recent_[i].has_cells() ? "drawing" : "scene"), false);
    }
    if (recent_.size() > usually_shown) {
        const std::string label = shows_all_recent_ ? "Fewer###all" : fmt::format("All {}###all", recent_.size());
        shows_all_recent_ ^= ImGui::Button(label.c_str(), {share_of_row(1), 0});
    }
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
        pictures_[preset.name] = thumbnail_of([&] { return picture_of(preset); });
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
    caption(preset.name, is_present);
}

} // namespace chromalife::viewer
