#include "editor/edit_session.hpp"

#include "base/stopwatch.hpp"
#include "io/checkpoint.hpp"
#include "io/streams/output_file.hpp"
#include "simulator/saving.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace chromalife::editor {
namespace {

constexpr std::string_view unsaved_name = "chromalife-unsaved";
/// Someone who doodles and draws new soups for an hour does not want a file for each.
constexpr std::size_t most_set_aside = 3;

} // namespace

EditSession::EditSession(Simulator& simulator, Messages& messages, std::filesystem::path folder)
    : simulator_(simulator), messages_(messages), folder_(std::move(folder)), history_(simulator) {
    for (const std::string& notice : simulator.notices()) {
        messages_.echo(notice);
        told_notices_.insert(notice);
    }
    if (simulator.drew_seed()) {
        messages_.echo(seed_notice());
    }
}

std::string EditSession::seed_notice() const {
    return fmt::format("drew --seed {}", simulator_.world().seed);
}

View EditSession::shown_view() const {
    View view = simulator_.view();
    view.stretches_contrast = true;
    if (solo) {
        view.palette = view.palette.showing_only(*solo);
    }
    return view;
}

void EditSession::set(std::string_view key, std::string_view text) {
    const Settings before = simulator_.settings();
    const bool keeps_start = simulator_.can_resize_start();
    simulator_.set(key, text);
    // The camera stays where it is when its rate changes.
    if (View& view = simulator_.view(); view.orbit != before.view.orbit && key == "orbit") {
        const double turned = (before.view.orbit - view.orbit) * static_cast<double>(simulator_.generation());
        view.camera.yaw = std::remainder(view.camera.yaw + turned, 360);
    }
    // Like the zoom, the speed is a way of looking and not a piece of work.
    has_unsaved_settings_ = has_unsaved_settings_ || (simulator_.settings() != before &&
                                                      !find_setting(key).needs_window && !is_remote_controlled);
    if (const World& now = simulator_.world();
        now.size != before.world.size && now.dimensions() == before.world.dimensions()) {
        messages_.show(keeps_start ? "Started over at the new size"
                                   : "A checkpoint has one size, so this is a new soup");
    }
    if (simulator_.world().symmetry != before.world.symmetry) {
        show_new_symmetry();
    }
}

void EditSession::show_new_symmetry() {
    const bool is_plain_soup = simulator_.scene().start == io::Start{} && simulator_.origin().request.file.empty();
    if (is_plain_soup && simulator_.world().soup.density > 0) {
        simulator_.back_to_start();
    } else {
        messages_.show("The brush and the rain have this symmetry now, and so will a new soup (R)");
    }
}

void EditSession::new_soup() {
    simulator_.new_soup();
    messages_.tell(seed_notice());
}

void EditSession::open(Request request) {
    request.is_for_study = true;
    simulator_.open(std::move(request));
}

void EditSession::keep_drawing() {
    if (!is_amid_stroke) {
        drawings_.keep(simulator_);
    }
}

bool EditSession::back_to_start() {
    keep_drawing();
    const Drawings::Drawing* const drawing = drawings_.go_back_from(simulator_.generation());
    if (drawing == nullptr) {
        simulator_.back_to_start();
        return false;
    }
    const bool is_on_the_way = drawing->generation > 0;
    // Whatever it throws leaves the cells half replaced, which undoing mends.
    history_.begin_replacing();
    io::restore_checkpoint(drawing->checkpoint, drawing->world, simulator_.engine_for_editing());
    simulator_.replay_to(0);
    messages_.show(is_on_the_way ? "Back to your last edit; once more goes to the start" : "Back to your pattern");
    return is_on_the_way;
}

void EditSession::find_rules(discovery::Search::Scope scope) {
    World from = simulator_.world();
    from.seed = draw_seed();
    discovery::Search search(from, scope);
    for (const Stopwatch watch; watch.seconds() < (search.best() ? 0.5 : 2) && search.trials() < 200;) {
        search.try_next();
    }
    if (!search.best()) {
        messages_.show(fmt::format("None of {} rules came alive; try again", search.trials()));
        return;
    }
    simulator_.new_soup(search.best()->rules);
    has_unsaved_settings_ = true;
    messages_.show(fmt::format("The liveliest of {} rules", search.trials()));
}

EditSession::SetAside EditSession::present() const {
    SetAside kept{simulator_.generation(), {}};
    write_checkpoint(simulator_, [&](std::string_view bytes) { kept.checkpoint += bytes; });
    return kept;
}

void EditSession::set_aside() {
    set_aside_.push_back(present());
    if (set_aside_.size() > most_set_aside) {
        set_aside_.pop_front();
    }
}

void EditSession::set_aside_settings() {
    if (std::exchange(has_unsaved_settings_, false) && before_restart_) {
        scenes_set_aside_.push_back(*std::exchange(before_restart_, std::nullopt));
        messages_.show("The settings that you had changed will be saved on quitting");
    }
    if (scenes_set_aside_.size() > most_set_aside) {
        scenes_set_aside_.pop_front();
    }
}

void EditSession::prepare_for(Restart restart) {
    if (restart != Restart::going_back) {
        guard_edits(restart, false);
    }
    if (restart == Restart::in_new_engine) {
        before_restart_ = has_unsaved_settings_ ? std::optional(simulator_.scene()) : std::nullopt;
    }
}

void EditSession::guard_edits(Restart restart, bool is_discarding) {
    if (restart == Restart::in_new_engine || !history_.begin_replacing()) {
        if (has_unsaved_edits_) {
            is_remote_controlled ? set_aside() : save_checkpoint(unsaved_name);
        }
        history_.clear();
    } else if (has_unsaved_edits_) {
        if (!is_discarding) {
            set_aside();
        }
        messages_.tell("your edits were not saved; Ctrl+Z brings them back");
    }
    has_unsaved_edits_ = false;
}

void EditSession::follow(const Change& change) {
    if (change.effect == Effect::storage) { // What the history keeps no longer fits the engine.
        history_.clear();
    } else if (change.effect == Effect::restart) {
        drawings_ = {};
        inexact_trails_told_ = simulator_.inexact_trails();
        if (change.cause == Change::Cause::other_scene) {
            set_aside_settings();
        }
        for (const std::string& notice : simulator_.notices()) {
            // Going through the presets brings the same remarks on the machine each time.
            if (told_notices_.insert(notice).second || simulator_.preset().empty()) {
                messages_.tell(notice);
            }
        }
        if (simulator_.drew_seed()) {
            messages_.echo(seed_notice());
        }
    }
}

void EditSession::count_edit() {
    has_unsaved_edits_ = true;
    drawings_.note_changed();
    ++edit_count_;
}

UndoHistory& EditSession::begin_edit() {
    history_.begin();
    return continue_edit();
}

UndoHistory& EditSession::continue_edit() {
    count_edit();
    drawings_.note_drawn();
    return history_;
}

void EditSession::clear() {
    guard_edits(Restart::in_same_engine, true);
    Engine& engine = simulator_.engine_for_editing();
    engine.restart(without_soup(simulator_.world()));
    engine.change(simulator_.world());
    drawings_.note_cleared();
}

void EditSession::undo() {
    history_.undo() ? count_edit() : messages_.show("Nothing to undo");
    if (!set_aside_.empty() && set_aside_.back().generation == simulator_.generation() &&
        set_aside_.back() == present()) {
        set_aside_.pop_back();
    }
}

void EditSession::redo() {
    history_.redo() ? count_edit() : messages_.show("Nothing to redo");
}

std::filesystem::path EditSession::free_path(std::string_view name, std::string_view extension) const {
    return free_path(name, extension, simulator_.generation());
}

std::filesystem::path EditSession::free_path(std::string_view name, std::string_view extension,
                                             std::int64_t generation) const {
    return io::unused_path(folder_ / fmt::format("{}-{:06}{}", name, generation, extension));
}

void EditSession::tell_saved(const std::filesystem::path& path) {
    messages_.tell(fmt::format("saved {}", path.string()));
    if (const std::int64_t inexact = simulator_.inexact_trails(); inexact > inexact_trails_told_) {
        messages_.tell(inexact_trails_notice(inexact - inexact_trails_told_));
        inexact_trails_told_ = inexact;
    }
}

void EditSession::save_checkpoint(std::string_view name) {
    save_as(free_path(name, ".clife"), {}, 0);
}

void EditSession::rescue_work() {
    if (has_unsaved_edits_) {
        save_checkpoint(unsaved_name);
    }
    for (; !set_aside_.empty(); set_aside_.pop_back()) {
        const std::filesystem::path path = free_path(unsaved_name, ".clife", set_aside_.back().generation);
        io::write_file(path, [&](const ByteSink& sink) { sink(set_aside_.back().checkpoint); }, io::Worth::rescue);
        messages_.tell(fmt::format("saved {}, with the edits from before a restart", path.string()));
    }
    for (; !scenes_set_aside_.empty(); scenes_set_aside_.pop_back()) {
        const std::filesystem::path path = free_path(unsaved_name, ".toml", 0);
        save_scene(scenes_set_aside_.back(), path);
        messages_.tell(fmt::format("saved {}, with the changed settings of an earlier scene", path.string()));
    }
    if (has_unsaved_settings_) {
        const std::filesystem::path path = free_path(unsaved_name, ".toml");
        save_scene(simulator_.scene(), path);
        has_unsaved_settings_ = false;
        messages_.tell(fmt::format("saved {}, with the changed settings", path.string()));
    }
}

void EditSession::save_screenshot(Frame frame) {
    save_as(free_path("chromalife", ".png"), frame, 0);
}

void EditSession::save_as(const std::filesystem::path& wanted, Frame frame, int channel) {
    const std::filesystem::path path = io::unused_path(wanted);
    if (const std::string extension = io::extension_of(path); extension == ".clife") {
        chromalife::save_checkpoint(simulator_, path);
        has_unsaved_edits_ = has_unsaved_settings_ = false;
    } else if (extension == ".png") {
        View view = shown_view();
        view.frame = frame;
        save_picture(simulator_, view, path, Patience::for_view);
        has_unsaved_settings_ = false;
    } else if (extension == ".toml") {
        if (!save_scene(simulator_.scene(), path)) {
            messages_.tell("that scene holds the settings, but not these cells; a .clife would");
        }
        has_unsaved_settings_ = false;
    } else if (is_pattern_extension(extension)) {
        save_cells(simulator_.engine(), channel, path);
    } else {
        throw InputError(fmt::format("{}: end the name in .clife, .rle, .mc, .cells, .toml or .png", wanted.string()));
    }
    tell_saved(path);
}

} // namespace chromalife::editor
