#include "app/editor/autosave.hpp"

#include "formats/recent_work.hpp"
#include "simulation/simulator/saving.hpp"

#include <fmt/format.h>

#include <utility>

namespace chromalife::editor {
namespace {

namespace fs = std::filesystem;

constexpr double seconds_between_journals = 1;
constexpr double seconds_after_failure = 30;
constexpr double seconds_between_pictures = 3;
/// Thumbnails have a painter of their own, numbered after the four of Screen.
constexpr std::size_t picture_screen = 4;

} // namespace

void Autosave::note_saved(bool with_edits) {
    has_unsaved_settings_ = false;
    remove(std::exchange(settings_name_, {}));
    if (with_edits) {
        has_unsaved_edits_ = false;
        remove(std::exchange(drawing_name_, {}));
    }
}

void Autosave::notice_lost_edits(std::size_t new_edits) {
    const HistoryPoint before = std::exchange(seen_, simulator_.now());
    if (seen_.origin == before.origin && seen_.log.edits() < before.log.edits() + new_edits) {
        drawing_name_.clear();
        has_unsaved_edits_ = false;
    }
}

void Autosave::follow(const Change& change) {
    const bool is_restart = change.effect == Effect::restart;
    if (const HistoryPoint now = simulator_.now();
        change.cause == Change::Cause::going_back && history_.is_undoing() && !is_restart) {
        // Undo updates the work's present file and starts no new one, unless it leaves no drawing.
        has_unsaved_settings_ = has_unsaved_settings_ || now.log.edits() == seen_.log.edits();
        has_unsaved_edits_ = has_unsaved_edits_ || now.log.edits() != seen_.log.edits();
        seen_ = now.log.edits() > 0 ? now : seen_;
        is_outdated_ = true;
    }
    notice_lost_edits(change.cause == Change::Cause::edit ? 1 : 0);
    if (change.cause == Change::Cause::edit) {
        has_unsaved_edits_ = is_outdated_ = true;
    } else if (is_restart) {
        drawing_name_.clear();
        has_unsaved_edits_ = false;
        settings_name_ = change.cause == Change::Cause::user ? settings_name_ : "";
        has_unsaved_settings_ = is_outdated_ = has_unsaved_settings_ && change.cause == Change::Cause::user;
    } else if (change.cause == Change::Cause::user && !changes_only_viewpoint(change)) {
        note_new_settings();
    }
}

Autosave::Form Autosave::form() const {
    if (!has_unsaved_edits_) {
        return Form::scene;
    }
    if (simulator_.now().stands_alone()) {
        return Form::journal;
    }
    // A checkpoint would hold what a camera saw, and lack a video. A scene may name files.
    const bool names_video = simulator_.world().stencils.has_videos() && simulator_.scene().start;
    return simulator_.influence() == Influence::camera || names_video ? Form::scene : Form::checkpoint;
}

fs::path& Autosave::present_name() {
    fs::path& name = has_unsaved_edits_ ? drawing_name_ : settings_name_;
    if (const char* const extension = form() == Form::scene ? ".toml" : ".clife"; name.extension() != extension) {
        name = io::new_recent_name(extension);
    }
    return name;
}

void Autosave::keep(const fs::path& folder) {
    const fs::path name = present_name();
    seconds_between_ = seconds_between_journals;
    if (needs_cells()) {
        queue_.cancel(name);
        std::error_code ignored; // If this fails, the write reports it.
        fs::create_directories(folder, ignored);
        // A checkpoint blocks the window, so it gets a twentieth of the time, and a long pause if it throws.
        seconds_between_ = seconds_after_failure;
        seconds_between_ =
            seconds_between_journals + 20 * seconds_for([&] { save_checkpoint(simulator_, folder / name); });
    } else if (form() == Form::journal) {
        queue_.add(name, [now = simulator_.now()](const fs::path& path) { save_journal(now, path); });
    } else {
        if (has_unsaved_edits_ && !simulator_.scene().start) {
            messages_.show(
                "Only a file with the camera's picture could hold this drawing, so it is not kept unless you save it",
                true);
        }
        queue_.add(name, [scene = as_preset(simulator_)](const fs::path& path) { save_scene(scene, path); });
    }
    is_outdated_ = false;
    is_picture_outdated_ = true;
}

void Autosave::keep_take(const fs::path& name, const Scene& scene) {
    queue_.add(name, [scene](const fs::path& path) { save_scene(scene, path); });
    take_picture(name);
}

void Autosave::remove(const fs::path& name) {
    queue_picture(); // Or a pending thumbnail would be written after its removal.
    for (const fs::path& file : name.empty() ? std::vector<fs::path>() : std::vector{name, io::picture_beside(name)}) {
        queue_.add(file, [](const fs::path& path) {
            std::error_code ignored;
            fs::remove(path, ignored);
        });
    }
}

void Autosave::take_picture(const fs::path& name) {
    if (simulator_.replay_end() || simulator_.influence() == Influence::camera) {
        return;
    }
    queue_picture();
    since_picture_.lap();
    is_picture_outdated_ = is_picture_outdated_ && name != drawing_name_ && name != settings_name_;
    try {
        picture_.emplace(io::picture_beside(name),
                         simulator_.start_picture({.view = pictured_, .trail_wait = TrailWait::never}, picture_screen));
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

void Autosave::bring_up_to_date() {
    notice_lost_edits();
    if (has_work() && is_outdated_ && !(needs_cells() && folder_.empty())) {
        messages_.attempt([&] { keep(folder_); });
    }
    // Holding Ctrl+Z comes here many times a second.
    if (has_work() && is_picture_outdated_ && (!history_.is_undoing() || since_picture_.seconds() > 1)) {
        take_picture(present_name());
    }
}

void Autosave::update(const View& view) {
    pictured_ = view;
    notice_lost_edits();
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
        take_picture(present_name());
    }
    queue_.update(folder_);
}

bool Autosave::finish_in(const fs::path& folder) {
    notice_lost_edits();
    const bool had_any = has_work() || (folder != folder_ && !queue_.empty());
    const bool has_present = !has_work() || messages_.attempt([&] { keep(folder); }).empty();
    if (has_work()) {
        take_picture(present_name());
    }
    queue_picture();
    if (!queue_.flush(folder) || !has_present) {
        return false;
    }
    // With its cells it opens at once, where a journal has to replay.
    if (form() == Form::journal && simulator_.has_few_cells() && !simulator_.replay_end() &&
        simulator_.influence() == Influence::none) {
        messages_.attempt([&] { save_checkpoint(simulator_, folder / drawing_name_); });
    }
    if (had_any) {
        messages_.echo(
            fmt::format("kept your unsaved work in {}", (folder / (has_work() ? present_name() : "")).string()));
    }
    return true;
}

} // namespace chromalife::editor
