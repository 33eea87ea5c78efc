#include "app/panel/dialogs.hpp"

#include "app/panel/form.hpp"
#include "app/panel/theme.hpp"
#include "formats/streams/output_file.hpp"

#include <cstdlib>
#include <utility>

namespace chromalife::viewer {
namespace {

namespace fs = std::filesystem;

std::string as_text(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

/// As it is typed, or pasted from a file manager or a shell.
fs::path as_path(std::string_view text) {
    text = trimmed(text);
    if (text.size() > 1 && text.front() == text.back() && (text.front() == '"' || text.front() == '\'')) {
        text = text.substr(1, text.size() - 2);
    }
    const char* const home = std::getenv("HOME");
    const bool is_at_home = text.starts_with("~/") && home != nullptr;
    const fs::path path = std::u8string(text.begin() + (is_at_home ? 2 : 0), text.end());
    return is_at_home ? home / path : path;
}

} // namespace

void Dialogs::enter_folder(const fs::path& folder) {
    std::error_code ignored;
    folder_ = fs::weakly_canonical(fs::absolute(folder / ".", ignored), ignored);
    names_ = {"../"};
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
        if (const std::string name = as_text(entry.path().filename()); !name.starts_with('.')) {
            names_.push_back(entry.is_directory(ignored) ? name + '/' : name);
        }
    }
    std::ranges::sort(names_.begin() + 1, names_.end(), {},
                      [](const std::string& name) { return std::pair(!name.ends_with('/'), lowercase(name)); });
}

void Dialogs::open(Dialog dialog) {
    shown_ = dialog;
    wants_focus_ = true;
    problem_.clear();
    text_ = dialog == Dialog::save ? as_text(controller_.session.free_path(".clife").filename()) : "";
    if (dialog != Dialog::go_to) {
        enter_folder(folder_.empty() ? controller_.session.folder() : folder_);
    }
    ImGui::OpenPopup("###dialog");
}

bool Dialogs::file_list() {
    const float font = ImGui::GetFontSize();
    colored_text(quiet_color, as_text(folder_));
    ImGui::BeginChild("files", {0, std::min(18 * font, ImGui::GetIO().DisplaySize.y / 3)}, true);
    std::optional<std::string> clicked;
    ImGuiListClipper rows;
    for (rows.Begin(static_cast<int>(names_.size())); rows.Step();) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
            ImGui::PushID(row);
            // As a label, a name would be cut at ##.
            if (ImGui::Selectable("##file", names_[row] == text_, ImGuiSelectableFlags_DontClosePopups)) {
                clicked = names_[row];
            }
            ImGui::SameLine(0, 0);
            ImGui::TextUnformatted(names_[row].c_str());
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
    if (clicked && clicked->ends_with('/')) {
        enter_folder(folder_ / as_path(*clicked));
        return false;
    }
    return clicked && std::exchange(text_, *clicked) == *clicked && shown_ == Dialog::open;
}

void Dialogs::formats() {
    const bool is_volume = controller_.simulator.world().dimensions() == 3;
    const std::array<std::string_view, 4> extensions{".clife", is_volume ? ".rle3" : ".rle", ".toml", ".png"};
    fs::path name = as_path(text_);
    const auto before = static_cast<int>(std::ranges::find(extensions, io::extension_of(name)) - extensions.begin());
    const int chosen = choice_row(before, std::array{"Everything", "Pattern", "Scene", "Picture"},
                                  std::array{"A checkpoint: the cells, the trails and the settings",
                                             "The cells of one grid, for Golly and others",
                                             "The settings and the start, as a short text",
                                             "What the window shows. It opens again as its world."});
    if (chosen != before) {
        text_ = as_text(name.replace_extension(extensions.at(chosen)));
    }
}

void Dialogs::confirm() {
    const fs::path path = folder_ / as_path(text_);
    if (std::error_code ignored; shown_ != Dialog::go_to && fs::is_directory(path, ignored)) {
        enter_folder(path);
        text_.clear();
        wants_focus_ = true;
        return;
    }
    problem_ = controller_.messages.attempt([&] {
        if (shown_ == Dialog::go_to) {
            // With a sign, it counts from the present one.
            const std::string_view text = trimmed(text_);
            const int sign = text.starts_with('+') ? 1 : (text.starts_with('-') ? -1 : 0);
            const std::int64_t count = typed::count(text.substr(sign == 0 ? 0 : 1), 0, max_generation);
            controller_.player.go_to(
                sign == 0
                    ? count
                    : std::clamp<std::int64_t>(controller_.simulator.generation() + sign * count, 0, max_generation));
        } else if (shown_ == Dialog::open) {
            controller_.session.open({.file = path});
        } else {
            controller_.session.save_as(path, controller_.desktop.frame(),
                                        controller_.toolbox.selection.main_channel());
        }
    });
    wants_focus_ = true;
    shown_ = problem_.empty() ? Dialog::none : shown_;
}

void Dialogs::draw() {
    if (const Dialog wanted = std::exchange(controller_.wanted_dialog, Dialog::none); wanted != Dialog::none) {
        open(wanted);
    }
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const bool is_of_files = shown_ != Dialog::go_to;
    ImGui::SetNextWindowPos({display.x / 2, display.y / 5}, 0, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min((is_of_files ? 34.0F : 22.0F) * ImGui::GetFontSize(), display.x), 0});
    const char* const title =
        !is_of_files ? "Go to a generation###dialog" : (shown_ == Dialog::open ? "Open###dialog" : "Save###dialog");
    if (!ImGui::BeginPopupModal(title, nullptr,
                                ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav)) {
        return;
    }
    bool is_confirmed = is_open() && is_of_files && file_list();
    if (shown_ == Dialog::save) {
        formats();
    }
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(share_of_row(1));
    is_confirmed |= input_text("##text", text_,
                               is_of_files ? "A pattern, picture, scene or checkpoint" : "5000, 1e9, +100 or -100");
    if (!problem_.empty()) {
        frame_last_item(error_color, 2);
    }
    const float width = share_of_row(shown_ == Dialog::open ? 3 : 2);
    is_confirmed |= toggle_button(!is_of_files ? "Go" : (shown_ == Dialog::open ? "Open" : "Save"), true, width);
    ImGui::SameLine();
    if (shown_ == Dialog::open) {
        if (ImGui::Button("Open the clipboard", {width, 0})) {
            controller_.handle(editor::KeyPress{"Ctrl+Shift+O"});
            close();
        }
        ImGui::SameLine();
    }
    if (ImGui::Button("Cancel", {width, 0})) {
        close();
    }
    if (is_confirmed && is_open()) {
        confirm();
    }
    if (!is_open()) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace chromalife::viewer
