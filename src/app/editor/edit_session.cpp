#include "app/editor/edit_session.hpp"

#include "core/base/stopwatch.hpp"
#include "core/world/extent.hpp"
#include "core/world/support.hpp"
#include "formats/streams/output_file.hpp"
#include "simulation/simulator/saving.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace chromalife::editor {

EditSession::EditSession(Simulator& simulator, Messages& messages, std::filesystem::path folder,
                         std::filesystem::path state_folder)
    : history(simulator), autosave(simulator, history, messages, std::move(state_folder)),
      program_files(simulator, messages), simulator_(simulator), messages_(messages), folder_(std::move(folder)),
      told_notices_(simulator.notices().begin(), simulator.notices().end()) {
    for (const std::string& notice : simulator.notices()) {
        std::ranges::count(simulator.warnings(), notice) > 0 ? messages_.tell(notice) : messages_.echo(notice);
    }
    if (simulator.drew_seed()) {
        messages_.echo(seed_notice());
    }
}

std::string EditSession::seed_notice() const {
    return fmt::format("drew --seed {}", simulator_.world().seed);
}

View EditSession::as_shown(View view) const {
    view.stretches_contrast = true;
    if (solo) {
        view.palette = view.palette.showing_only(*solo);
    }
    return view;
}

void EditSession::set(std::string_view key, std::string_view text) {
    const Settings before = simulator_.settings();
    const bool keeps_start = simulator_.can_resize_start();
    const std::size_t edits = simulator_.now().log.edits();
    const std::size_t notices = simulator_.notices().size();
    const History::Hold one_step(history);
    simulator_.set(key, text);
    if (io::names_program_file(text)) {
        program_files.watch(io::rule_file_in(text));
    }
    // The camera stays where it is when its rate changes.
    if (View& view = simulator_.view(); view.orbit != before.view.orbit && key == "orbit") {
        const double turned = (before.view.orbit - view.orbit) * static_cast<double>(simulator_.generation());
        view.camera.yaw = std::remainder(view.camera.yaw + turned, 360);
    }
    if (const World& now = simulator_.world();
        now.size != before.world.size && now.dimensions() == before.world.dimensions()) {
        messages_.show(keeps_start ? "Started over at the new size"
                                   : "A checkpoint has one size, so this is a new soup");
    }
    if (simulator_.now().log.edits() < edits) {
        messages_.show("Some of your drawing is gone; Ctrl+Z brings it back");
    } else if (simulator_.world().size == before.world.size && simulator_.notices().size() > notices) {
        messages_.tell(simulator_.notices().back() + "; Ctrl+Z brings them back");
    }
    if (simulator_.world().symmetry != before.world.symmetry) {
        show_new_symmetry();
    }
}

void EditSession::show_new_symmetry() {
    const bool is_plain_soup = simulator_.scene().start == io::Start{} &&
                               simulator_.scene().timeline.past.edits() == 0 &&
                               simulator_.origin().request.file.empty();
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

void EditSession::open_empty_world() {
    Settings settings{simulator_.world(), {.palette = simulator_.view().palette, .lattice = simulator_.view().lattice}};
    settings.world.rain = 0;
    settings.world.symmetry = Symmetry::none;
    settings.world.stencils = {};
    settings.world.edges = belongs_on_plane(settings.world) ? Edges::infinite : settings.world.edges;
    if (settings.world.dimensions() == 3) {
        settings.view.slice = settings.world.size.depth / 2;
    } else if (!settings.world.has_levels()) {
        settings.view.zoom = 12;
        settings.view.center = settings.world.is_unbounded() ? std::optional(Position{}) : std::nullopt;
        settings.view.finish.highlight = 1;
    }
    open(restated({.start = io::Start::empty()}, settings));
    history.is_paused = true;
}

void EditSession::edit(Edit edit) {
    if (!edit.empty() && !simulator_.now().stands_alone()) { // No checkpoint or journal could hold the drawing.
        simulator_.store_cells_as_start(true);
    }
    history.bookmarks.record_editing(seconds_for([&] { simulator_.edit(std::move(edit)); }));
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
    autosave.note_new_settings();
    messages_.show(fmt::format("The liveliest of {} rules", search.trials()));
}

void EditSession::follow(const Change& change) {
    if (change.effect != Effect::restart) {
        return;
    }
    inexact_trails_told_ = simulator_.inexact_trails();
    if (!change.is_action()) {
        return;
    }
    for (const std::string& notice : simulator_.notices()) {
        // Going through the presets brings the same remarks on the machine each time.
        if (told_notices_.insert(notice).second ||
            (simulator_.preset().empty() && std::ranges::count(simulator_.warnings(), notice) > 0)) {
            messages_.tell(notice);
        }
    }
    if (simulator_.drew_seed()) {
        messages_.echo(seed_notice());
    }
}

std::filesystem::path EditSession::free_path(std::string_view extension) const {
    return io::unused_path(folder_ / fmt::format("chromalife-{:06}{}", simulator_.generation(), extension));
}

std::vector<std::filesystem::path> EditSession::rescue_folders(bool starts_with_state) const {
    std::error_code ignored;
    std::vector folders{folder_, std::filesystem::temp_directory_path(ignored)};
    if (!autosave.folder().empty()) {
        folders.insert(folders.begin() + (starts_with_state ? 0 : 1), autosave.folder());
    }
    return folders;
}

void EditSession::tell_saved(const std::filesystem::path& path) {
    messages_.tell(fmt::format("saved {}", path.string()));
    if (const std::int64_t inexact = simulator_.inexact_trails(); inexact > inexact_trails_told_) {
        messages_.tell(inexact_trails_notice(inexact - inexact_trails_told_));
        inexact_trails_told_ = inexact;
    }
}

void EditSession::check_can_be_saved() const {
    if (simulator_.is_returning()) {
        throw InputError("the world is still being replayed; save it once that is done, or Esc cancels it");
    }
}

void EditSession::save_as(const std::filesystem::path& wanted, Frame frame, int channel) {
    check_can_be_saved();
    const std::filesystem::path path = io::unused_path(wanted);
    if (const std::string extension = io::extension_of(path); extension == ".clife") {
        chromalife::save_checkpoint(simulator_, path);
        autosave.note_saved(true);
        if (const std::string notice = what_checkpoint_lacks(simulator_.world()); !notice.empty()) {
            messages_.tell(notice);
        }
    } else if (extension == ".png") {
        View view = shown_view();
        view.frame = frame;
        save_picture(simulator_, view, path, TrailWait::if_storable); // A picture does not count as saving the work.
    } else if (extension == ".toml") {
        const bool is_whole = save_scene(simulator_.scene(), path);
        if (!is_whole) {
            messages_.tell("that scene holds the settings, but not these cells; a .clife would");
        }
        autosave.note_saved(is_whole);
    } else if (is_pattern_extension(extension)) {
        save_cells(simulator_.engine(), channel, path);
    } else {
        throw InputError(fmt::format("{}: end the name in .clife, .rle, .mc, .cells, .toml or .png", wanted.string()));
    }
    tell_saved(path);
}

} // namespace chromalife::editor
