#pragma once

#include "editor/edit_session.hpp"
#include "scene/presets.hpp"

namespace chromalife::editor {

/// The presets as the window offers them: in groups, the user's first.
class PresetShelf {
public:
    struct Entry {
        Preset preset;
        const char* group;
    };
    static constexpr Frame picture_size{400, 225};

    explicit PresetShelf(EditSession& session) : session_(session), simulator_(session.simulator()) {}
    PresetShelf(const PresetShelf&) = delete;
    PresetShelf& operator=(const PresetShelf&) = delete;

    /// They are read when they are first asked for.
    [[nodiscard]] const std::vector<Entry>& entries();
    [[nodiscard]] bool is_users(const std::string& name) {
        return std::ranges::any_of(
            entries(), [&](const Entry& one) { return one.preset.name == name && !one.preset.file.empty(); });
    }
    /// Grows whenever they change.
    [[nodiscard]] int revision() const { return revision_; }
    /// Where the picture of one of the user's is, if it has any.
    [[nodiscard]] static std::filesystem::path picture_file(std::filesystem::path scene_file) {
        return scene_file.replace_extension(".png");
    }

    /// Opens the one after the present one, or before it. One that cannot run is told of and passed over.
    void open_neighbor(bool is_next);
    /// Whether the world came from a preset and has other settings now. Moving the view and new soups do not count.
    [[nodiscard]] bool is_changed();
    /// Saves the present settings and start, with a picture of what `frame` shows. It replaces the user's of that name.
    void save(std::string_view name, Frame frame);

private:
    EditSession& session_;
    Simulator& simulator_;
    std::vector<Entry> entries_;
    int revision_ = 0;
    /// Those of the present preset as it is stored, under its name.
    std::pair<std::string, std::optional<Settings>> stored_;
};

} // namespace chromalife::editor
