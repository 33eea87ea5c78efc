#pragma once

#include "app/editor/autosave.hpp"
#include "app/editor/program_files.hpp"
#include "simulation/discovery/search.hpp"

#include <set>

namespace chromalife::editor {

/// What a user at work adds to a simulator: a history, work that is never lost, saved files, and messages about all
/// that. Its parts listen to the simulator, so this holds whoever changes the world.
class EditSession {
public:
    /// Files are saved in `folder`, and unsaved work is kept in `state_folder`.
    EditSession(Simulator& simulator, Messages& messages, std::filesystem::path folder,
                std::filesystem::path state_folder);
    EditSession(const EditSession&) = delete;
    EditSession& operator=(const EditSession&) = delete;

    [[nodiscard]] Simulator& simulator() const { return simulator_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] Messages& messages() const { return messages_; }

    History history;
    Autosave autosave;
    ProgramFiles program_files;
    /// Shows this channel alone.
    std::optional<int> solo;
    [[nodiscard]] View shown_view() const { return as_shown(simulator_.live_view()); }
    /// The same without what live sound does to it.
    [[nodiscard]] View steady_view() const { return as_shown(simulator_.view()); }

    /// These act as the simulator's functions do, and tell the user the result.
    void set(std::string_view key, std::string_view text);
    void edit(Edit edit);
    void new_soup();
    /// A pattern opens to be studied: on the plane if it can, and with its live cells highlighted.
    void open(Request request);
    /// An empty world to draw in, paused, under the present rules and colors.
    void open_empty_world();
    /// Searches for a moment, and starts a soup under the liveliest rules that it found.
    void find_rules(discovery::Search::Scope scope);

    /// Throws an InputError while the world is only on its way to where the user has sent it.
    void check_can_be_saved() const;
    /// These save under an unused name, and tell the user which.
    void save_checkpoint() { save_as(free_path(".clife"), {}, 0); }
    void save_screenshot(Frame frame) { save_as(free_path(".png"), frame, 0); }
    /// In the format that the extension picks, and under another name if this one is taken. Pictures are of `frame`,
    /// and patterns of `channel`.
    void save_as(const std::filesystem::path& wanted, Frame frame, int channel);
    /// Tells the user that the file was saved, and whether any trails in it are guesses.
    void tell_saved(const std::filesystem::path& path);
    [[nodiscard]] std::filesystem::path free_path(std::string_view extension) const;
    /// The folders to try in turn for work that must not be lost: the state folder and the user's, in either order, and
    /// then the temporary one.
    [[nodiscard]] std::vector<std::filesystem::path> rescue_folders(bool starts_with_state) const;

private:
    [[nodiscard]] View as_shown(View view) const;
    void follow(const Change& change);
    /// A soup is sown again. Any other cells are the user's, and stay.
    void show_new_symmetry();
    [[nodiscard]] std::string seed_notice() const;

    Simulator& simulator_;
    Messages& messages_;
    std::filesystem::path folder_;
    std::set<std::string> told_notices_;
    std::int64_t inexact_trails_told_ = 0;
    Subscription following_ = simulator_.on_change([this](const Change& change) { follow(change); });
};

} // namespace chromalife::editor
