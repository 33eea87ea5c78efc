#include "editor/autosave.hpp"

#include "io/recent_work.hpp"
#include "simulator/saving.hpp"

#include <fmt/format.h>

#include <utility>

namespace chromalife::editor {
namespace {

namespace fs = std::filesystem;

constexpr double seconds_between_journals = 1;
constexpr double seconds_between_pictures = 3;
/// Its painter is its own, after the window's four.
constexpr std::size_t picture_screen = 4;

} // namespace

void Autosave::note_saved(bool with_edits) {
    queue_picture(); // Or it would come after its removal.
    const auto drop = [&](fs::path& name) {
        if (!name.empty()) {
            keep_scene(io::picture_beside(name), std::nullopt);
            keep_scene(std::exchange(name, {}), std::nullopt);
        }
    };
    has_unsaved_settings_ = false;
    drop(settings_name_);
    if (with_edits) {
        has_unsaved_edits_ = false;
        drop(drawing_name_);
    }
}

void Autosave::follow(const Change& change) {
    const bool is_restart = change.effect == Effect::restart;
    const std::size_t edits = simulator_.now().log.edits();
    if (change.cause == Change::Cause::edit) {
        has_unsaved_edits_ = is_outdated_ = true;
    } else if (is_restart || (change.cause == Change::Cause::going_back && edits != edits_before_)) {
        // Undoing a stroke mends a drawing. Whatever else takes some of it away leaves its file as it is.
        has_unsaved_edits_ = !is_restart && history_.is_undoing() && edits > 0;
        drawing_name_ = has_unsaved_edits_ ? drawing_name_ : "";
        is_outdated_ = true;
    } else if (change.cause == Change::Cause::user && !only_looks(change) && history_.actor == History::Actor::user) {
        note_new_settings();
    }
    if (is_restart && change.cause != Change::Cause::user) {
        settings_name_.clear();
        has_unsaved_settings_ = false;
    }
}

fs::path& Autosave::present_name() {
    fs::path& name = has_unsaved_edits_ ? drawing_name_ : settings_name_;
    if (name.empty()) {
        name = io::new_recent_name(has_unsaved_edits_ ? ".clife" : ".toml");
    }
    return name;
}

void Autosave::keep(const fs::path& folder) {
    const fs::path name = present_name();
    seconds_between_ = seconds_between_journals;
    if (needs_cells()) {
        queue_.cancel(name);
        std::error_code ignored; // Writing says what is wrong.
        fs::create_directories(folder, ignored);
        // It holds up the window, so it gets a twentieth of the time.
        seconds_between_ += 20 * seconds_for([&] { save_checkpoint(simulator_, folder / name); });
    } else if (has_unsaved_edits_) {
        queue_.add(name, [now = simulator_.now()](const fs::path& path) { save_journal(now, path); });
    } else {
        keep_scene(name, as_preset(simulator_));
    }
    is_outdated_ = false;
    is_picture_outdated_ = true;
}

void Autosave::keep_scene(const fs::path& name, std::optional<Scene> scene) {
    queue_.add(name, [scene = std::move(scene)](const fs::path& path) {
        std::error_code ignored;
        scene ? save_scene(*scene, path) : fs::remove(path, ignored);
    });
}

void Autosave::take_picture() {
    if (simulator_.replay_end()) {
        return;
    }
    queue_picture();
    since_picture_.lap();
    is_picture_outdated_ = false;
    try {
        picture_.emplace(io::picture_beside(present_name()),
                         simulator_.start_picture({.view = pictured_, .patience = Patience::none}, picture_screen));
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the work is kept without one.
    }
}

void Autosave::queue_picture() {
    if (const auto taken = std::exchange(picture_, std::nullopt); taken && taken->second) {
        std::vector<std::string> rows;
        taken->second([&](std::string_view row) { rows.emplace_back(row); });
        queue_.add(taken->first, [rows = std::move(rows), own = folder_](const fs::path& path) {
            if (!own.empty() && path.parent_path() == own) {
                io::prune_recent_work(own);
                save_rows(rows, path);
            }
        });
    }
}

void Autosave::leave_world() {
    edits_before_ = simulator_.now().log.edits();
    if (has_work() && is_outdated_ && !(needs_cells() && folder_.empty())) {
        messages_.attempt([&] { keep(folder_); });
    }
    // Holding Ctrl+Z comes here many times a second.
    if (has_work() && is_picture_outdated_ && (!history_.is_undoing() || since_picture_.seconds() > 1)) {
        take_picture();
    }
}

void Autosave::update(const View& view) {
    pictured_ = view;
    if (folder_.empty()) {
        return;
    }
    if (picture_ && since_picture_.seconds() > 0.1) { // By now the device has made it.
        queue_picture();
    }
    if (has_work() && since_kept_.seconds() > seconds_between_ && !(needs_cells() && history_.is_held())) {
        since_kept_.lap();
        // A shorter journal goes on from here, in a file of its own.
        if (is_outdated_ && needs_cells() && simulator_.store_cells_as_start(false)) {
            drawing_name_.clear();
        }
        // Another window, or the user, may have cleared the folder.
        if (std::error_code ignored;
            is_outdated_ || (queue_.empty() && !fs::exists(folder_ / present_name(), ignored))) {
            keep(folder_);
        }
    }
    if (has_work() && is_picture_outdated_ && since_picture_.seconds() > seconds_between_pictures) {
        take_picture();
    }
    queue_.update(folder_);
}

bool Autosave::finish_in(const fs::path& folder) {
    const bool had_any = has_work() || (folder != folder_ && !queue_.empty());
    const bool has_present = !has_work() || messages_.attempt([&] { keep(folder); }).empty();
    if (has_work()) {
        take_picture();
    }
    queue_picture();
    if (!queue_.flush(folder) || !has_present) {
        return false;
    }
    // With its cells it opens at once, where a journal has to replay.
    if (has_unsaved_edits_ && !needs_cells() && simulator_.has_few_cells() && !simulator_.replay_end()) {
        messages_.attempt([&] { save_checkpoint(simulator_, folder / drawing_name_); });
    }
    if (had_any) {
        messages_.echo(
            fmt::format("kept your unsaved work in {}", (folder / (has_work() ? present_name() : "")).string()));
    }
    return true;
}

} // namespace chromalife::editor
