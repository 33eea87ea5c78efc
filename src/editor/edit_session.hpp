#pragma once

#include "discovery/search.hpp"
#include "editor/drawings.hpp"
#include "editor/messages.hpp"
#include "editor/undo_history.hpp"

namespace chromalife::editor {

/// What a user at work adds to a simulator: edits that can be undone and are never lost unannounced, saved files, and
/// messages about all that. It listens to the simulator, so this holds whoever restarts the world.
class EditSession {
public:
    /// Files are saved in `folder`.
    EditSession(Simulator& simulator, Messages& messages, std::filesystem::path folder);
    EditSession(const EditSession&) = delete;
    EditSession& operator=(const EditSession&) = delete;

    [[nodiscard]] Simulator& simulator() const { return simulator_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] Messages& messages() const { return messages_; }

    /// Shows this channel alone.
    std::optional<int> solo;
    [[nodiscard]] View shown_view() const;
    /// While the brush is down, the cells change in every frame, and are not worth a copy.
    bool is_amid_stroke = false;
    /// While a message from outside is obeyed. That writes no file, and is no work to be saved.
    bool is_remote_controlled = false;

    /// As the simulator's, and they tell the user what came of it.
    void set(std::string_view key, std::string_view text);
    void new_soup();
    /// A pattern opens to be studied: on the plane if it can, and with its live cells highlighted.
    void open(Request request);
    /// To the cells as they were after the last edit, or without one to the scene's start. True if that is after
    /// generation 0, to which a second call then goes.
    bool back_to_start();
    /// Comes before the world advances, so that it can return to what was drawn.
    void keep_drawing();
    /// Searches for a moment, and starts a soup under the liveliest rules that it found.
    void find_rules(discovery::Search::Scope scope);

    /// Starts an edit, to be made through the history.
    [[nodiscard]] UndoHistory& begin_edit();
    [[nodiscard]] UndoHistory& continue_edit();
    [[nodiscard]] std::int64_t edit_count() const { return edit_count_; }
    void clear();
    void undo();
    void redo();
    /// Before all the cells are replaced: makes that undoable, or else saves what would be lost. Unless the user is
    /// discarding the edits, they are also set aside, to be saved on quitting.
    void guard_edits(Restart restart, bool is_discarding);
    [[nodiscard]] bool has_unsaved_settings() const { return has_unsaved_settings_; }
    void note_settings(bool are_saved) { has_unsaved_settings_ = !are_saved; }

    /// These take a name that is free, and say which.
    void save_checkpoint(std::string_view name = "chromalife");
    void save_screenshot(Frame frame);
    /// In the format that the extension picks, and under another name if this one is taken. Pictures are of `frame`,
    /// and patterns of `channel`.
    void save_as(const std::filesystem::path& wanted, Frame frame, int channel);
    /// Says so, and whether any trails in it are guesses.
    void tell_saved(const std::filesystem::path& path);
    /// Saves what no file holds: edits as checkpoints, those that a restart replaced too, and else changed settings as
    /// a scene.
    void rescue_work();
    [[nodiscard]] std::filesystem::path free_path(std::string_view name, std::string_view extension) const;

private:
    /// A world with unsaved edits that a restart replaced.
    struct SetAside {
        std::int64_t generation;
        std::string checkpoint;
        bool operator==(const SetAside&) const = default;
    };

    [[nodiscard]] SetAside present() const;
    void set_aside();
    void set_aside_settings();
    void prepare_for(Restart restart);
    [[nodiscard]] std::filesystem::path free_path(std::string_view name, std::string_view extension,
                                                  std::int64_t generation) const;
    void follow(const Change& change);
    /// A soup is sown again. Any other cells are the user's, and stay.
    void show_new_symmetry();
    void count_edit();
    [[nodiscard]] std::string seed_notice() const;

    Simulator& simulator_;
    Messages& messages_;
    std::filesystem::path folder_;
    UndoHistory history_;
    bool has_unsaved_edits_ = false;
    bool has_unsaved_settings_ = false;
    std::deque<SetAside> set_aside_;
    /// Those with unsaved settings that other scenes replaced, and one that may be about to be.
    std::deque<Scene> scenes_set_aside_;
    std::optional<Scene> before_restart_;
    Drawings drawings_;
    std::set<std::string> told_notices_;
    std::int64_t edit_count_ = 0;
    std::int64_t inexact_trails_told_ = 0;
    Subscription guarding_ = simulator_.before_restart([this](Restart restart) { prepare_for(restart); });
    Subscription following_ = simulator_.on_change([this](const Change& change) { follow(change); });
};

} // namespace chromalife::editor
