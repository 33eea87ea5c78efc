#pragma once

#include "app/editor/history.hpp"
#include "app/editor/messages.hpp"
#include "formats/streams/write_queue.hpp"

namespace chromalife::editor {

/// Keeps unsaved work in the state folder. A painted world is kept as a journal (a checkpoint without cells, which is
/// replayed). That asks nothing of the engine, and another thread writes it.
class Autosave {
public:
    /// The size of the thumbnail of a piece of work, or of a preset.
    static constexpr Frame picture_size{400, 225};

    /// `folder` is empty for a user without a home.
    Autosave(Simulator& simulator, const History& history, Messages& messages, std::filesystem::path folder)
        : simulator_(simulator), history_(history), messages_(messages), folder_(std::move(folder)) {}
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;

    /// For a front that keeps the work in its own way.
    void turn_off() { leaving_ = following_ = nullptr; }

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] bool has_unsaved_settings() const { return has_unsaved_settings_; }
    /// For settings that came with a restart.
    void note_new_settings() { has_unsaved_settings_ = is_outdated_ = true; }
    /// A file of the user's holds the settings now, and perhaps the edits too. Their copies here are removed.
    void note_saved(bool with_edits);

    /// Call the first before an action that may erase much of a drawing, and the second afterward if it did. The old
    /// drawing then stays in its file, and what is left of it goes on in another.
    void bring_up_to_date();
    void begin_another_drawing() { drawing_name_.clear(); }
    /// These take a name from io::new_recent_name().
    void keep_take(const std::filesystem::path& name, const Scene& scene);
    void remove(const std::filesystem::path& name);

    /// For every turn of the window's loop. `view` is what its pictures are to show.
    void update(const View& view);
    /// Writes all that is left into a folder, and says where. False if that fails; another folder may then be tried.
    bool finish_in(const std::filesystem::path& folder);

private:
    void follow(const Change& change);
    /// Going back, or canceling a replay, may leave edits behind. Their file is then left as it is.
    void notice_lost_edits(std::size_t new_edits = 0);
    [[nodiscard]] bool has_work() const { return has_unsaved_edits_ || has_unsaved_settings_; }
    /// What the present work is kept as.
    enum class Form { scene, journal, checkpoint };
    [[nodiscard]] Form form() const;
    [[nodiscard]] bool needs_cells() const { return form() == Form::checkpoint; }
    /// Queues the present work for writing, or writes it at once if that needs a full checkpoint.
    void keep(const std::filesystem::path& folder);
    void take_picture(const std::filesystem::path& name);
    void queue_picture();
    [[nodiscard]] std::filesystem::path& present_name();

    Simulator& simulator_;
    const History& history_;
    Messages& messages_;
    std::filesystem::path folder_;
    bool has_unsaved_edits_ = false;
    bool has_unsaved_settings_ = false;
    /// Whether the folder lacks some of the unsaved changes, and whether the thumbnail does.
    bool is_outdated_ = false;
    bool is_picture_outdated_ = false;
    /// The files of the present drawing and the present scene's settings, once there are any.
    std::filesystem::path drawing_name_;
    std::filesystem::path settings_name_;
    HistoryPoint seen_ = simulator_.now();
    View pictured_;
    std::optional<std::pair<std::filesystem::path, PendingPicture>> picture_;
    io::WriteQueue queue_{
        [this](const std::string& problem) { messages_.tell("your work is not being kept: " + problem, true); }};
    double seconds_between_ = 0;
    Stopwatch since_kept_;
    Stopwatch since_picture_;
    Subscription leaving_ = simulator_.before_change([this](Effect effect) {
        if (effect == Effect::restart) {
            bring_up_to_date();
        }
    });
    Subscription following_ = simulator_.on_change([this](const Change& change) { follow(change); });
};

} // namespace chromalife::editor
