#pragma once

#include "editor/history.hpp"
#include "editor/messages.hpp"
#include "simulator/launch.hpp"

namespace chromalife::viewer {

/// The world in the window, with its settings and its edits. Whatever throws here has left the world as it was.
class Studio {
public:
    /// Files are saved in `folder`.
    Studio(const Request& request, const Launch& launch, const EngineOptions& options, gl::LazyContext& context,
           Messages& messages, std::filesystem::path folder);

    [[nodiscard]] Runner& runner() { return runner_; }
    [[nodiscard]] Engine& engine() const { return runner_.engine(); }
    /// Its view may be changed freely. Its world is changed through set().
    [[nodiscard]] Settings& settings() { return scene_.settings; }
    [[nodiscard]] const World& world() const { return scene_.settings.world; }
    [[nodiscard]] const std::string& preset() const { return preset_; }

    /// Shows this channel alone.
    std::optional<int> solo;
    [[nodiscard]] View shown_view() const;

    /// Grows whenever another world is opened or the rules change.
    [[nodiscard]] int era() const { return era_; }
    /// The generation that a picture asked to be replayed to.
    [[nodiscard]] std::int64_t generations_to_replay() const { return generations_to_replay_; }

    /// Returns the runner that it replaces.
    Runner open(const Request& request);
    /// Changes one setting. The world goes on, unless it gets another size, soup or dimension.
    void set(const std::string& key, const std::string& text);
    void use_engine(EngineKind kind);

    void new_soup();
    void back_to_start();
    void clear();

    /// Starts an edit, to be made through the history.
    [[nodiscard]] History& begin_edit();
    [[nodiscard]] History& continue_edit();
    [[nodiscard]] std::int64_t edit_count() const { return edit_count_; }
    void undo() { travel(&History::undo, "Nothing to undo"); }
    void redo() { travel(&History::redo, "Nothing to redo"); }

    /// These take a name that is free, and say which.
    void save_checkpoint(std::string_view name = "chromalife");
    void save_screenshot(Frame frame);
    /// Saves a checkpoint if there are edits that none holds.
    void rescue_edits();
    [[nodiscard]] std::filesystem::path free_path(std::string_view name, std::string_view extension) const;

private:
    /// What a new soup replaces besides the cells, and so what undoing it brings back.
    struct Beginning {
        Request origin;
        std::uint64_t seed;
        Soup soup;
    };

    void travel(bool (History::*move)(Engine&), const char* at_the_end);
    void adopt(const Request& request, const Launch& launch);
    /// Starts over under other settings, keeping the view.
    void relaunch(Request request, const Settings& settings);
    /// Before the whole world is replaced: makes that undoable, or else saves what would be lost.
    void guard_edits();

    gl::LazyContext& context_;
    Messages& messages_;
    std::filesystem::path folder_;
    Runner runner_;
    Scene scene_;
    /// Leads back to the start.
    Request origin_;
    std::string preset_;
    History history_;
    bool has_unsaved_edits_ = false;
    std::int64_t edit_count_ = 0;
    int era_ = 0;
    std::int64_t generations_to_replay_ = 0;
};

} // namespace chromalife::viewer
