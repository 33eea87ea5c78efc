#pragma once

#include "app/editor/edit_session.hpp"
#include "simulation/scene/presets.hpp"

namespace chromalife::editor {

/// The presets as the window offers them: in groups, the user's first.
class PresetShelf {
public:
    struct Entry {
        Preset preset;
        const char* group;
    };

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

    /// Opens the one after the present one, or before it. One that cannot run is told of and passed over.
    void open_neighbor(bool is_next);
    /// Whether the world came from a preset and has other settings now. Moving the view and new soups do not count.
    [[nodiscard]] bool is_changed();
    /// Saves the present settings, start and drawing, with a picture of what `frame` shows. False, with nothing done,
    /// if the user has one of that name and has yet to agree to its being replaced.
    bool save(std::string_view name, Frame frame, bool may_replace = false);

private:
    EditSession& session_;
    Simulator& simulator_;
    std::vector<Entry> entries_;
    int revision_ = 0;
    /// The present preset's name, and its settings as they are stored.
    std::pair<std::string, std::optional<Settings>> stored_;
};

} // namespace chromalife::editor
