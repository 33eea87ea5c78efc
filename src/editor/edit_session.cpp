#include "editor/edit_session.hpp"

#include "io/streams/output_file.hpp"
#include "simulator/saving.hpp"

#include <fmt/format.h>

#include <utility>

namespace chromalife::editor {

EditSession::EditSession(Simulator& simulator, Messages& messages, std::filesystem::path folder)
    : simulator_(simulator), messages_(messages), folder_(std::move(folder)), history_(simulator) {
    for (const std::string& notice : simulator.notices()) {
        messages_.echo(notice);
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
    for (int channel = 0; channel < channel_count; ++channel) {
        if (solo && channel != *solo) {
            view.palette.inks[channel] = view.palette.background;
        }
    }
    return view;
}

void EditSession::set(std::string_view key, std::string_view text) {
    const World before = simulator_.world();
    const bool keeps_start = simulator_.can_resize_start();
    simulator_.set(key, text);
    if (const World& now = simulator_.world(); now.size != before.size && now.dimensions() == before.dimensions()) {
        messages_.show(keeps_start ? "Started over at the new size"
                                   : "A checkpoint has one size, so this is a new soup");
    }
}

void EditSession::new_soup() {
    simulator_.new_soup();
    messages_.tell(seed_notice());
}

void EditSession::guard_edits(Restart restart) {
    if (restart == Restart::in_new_engine || !history_.begin_replacing()) {
        rescue_edits();
        history_.clear();
    } else if (has_unsaved_edits_) {
        messages_.tell("your edits were not saved; Ctrl+Z brings them back");
    }
    has_unsaved_edits_ = false;
}

void EditSession::follow(const Change& change) {
    if (change.effect == Effect::storage) { // What the history keeps no longer fits the engine.
        history_.clear();
    } else if (change.effect == Effect::restart) {
        for (const std::string& notice : simulator_.notices()) {
            messages_.tell(notice);
        }
        if (simulator_.drew_seed()) {
            messages_.echo(seed_notice());
        }
    }
}

void EditSession::count_edit() {
    has_unsaved_edits_ = true;
    ++edit_count_;
}

UndoHistory& EditSession::begin_edit() {
    history_.begin();
    return continue_edit();
}

UndoHistory& EditSession::continue_edit() {
    count_edit();
    return history_;
}

void EditSession::clear() {
    guard_edits(Restart::in_same_engine);
    Engine& engine = simulator_.engine_for_editing();
    engine.restart(without_soup(simulator_.world()));
    engine.change(simulator_.world());
}

void EditSession::undo() {
    history_.undo() ? count_edit() : messages_.show("Nothing to undo");
}

void EditSession::redo() {
    history_.redo() ? count_edit() : messages_.show("Nothing to redo");
}

std::filesystem::path EditSession::free_path(std::string_view name, std::string_view extension) const {
    return io::unused_path(folder_ / fmt::format("{}-{:06}{}", name, simulator_.generation(), extension));
}

void EditSession::save_checkpoint(std::string_view name) {
    const std::filesystem::path path = free_path(name, ".clife");
    chromalife::save_checkpoint(simulator_, path);
    has_unsaved_edits_ = false;
    messages_.tell(fmt::format("saved {}", path.string()));
}

void EditSession::rescue_edits() {
    if (has_unsaved_edits_) {
        save_checkpoint("chromalife-unsaved");
    }
}

void EditSession::save_screenshot(Frame frame) {
    View view = shown_view();
    view.frame = frame;
    const std::filesystem::path path = free_path("chromalife", ".png");
    save_picture(simulator_, view, path);
    messages_.tell(fmt::format("saved {}", path.string()));
}

} // namespace chromalife::editor
