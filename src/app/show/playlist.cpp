#include "app/show/playlist.hpp"

#include <fmt/format.h>

namespace chromalife::viewer {

Playlist::Playlist(editor::EditSession& session, Crossfade& crossfade, SceneList scenes)
    : session_(session), simulator_(session.simulator()), crossfade_(crossfade), scenes_(std::move(scenes)) {}

double Playlist::duration() const {
    return shows_own_scene_ ? scenes_.current()->seconds : scenes_.seconds_each();
}

bool Playlist::fade_to_current(std::optional<std::uint64_t> seed) {
    const auto open = [&](const Request& request) { simulator_.open(request); };
    return session_.messages()
        .attempt([&] {
            const double seconds = std::min(crossfade_.seconds().value_or(2), scenes_.current()->seconds / 2);
            crossfade_.fade_through(seconds, [&] {
                reading_at("skipped " + scenes_.current()->name(), [&] { scenes_.open_current(open, seed); });
            });
            shows_own_scene_ = true;
        })
        .empty();
}

void Playlist::move_on(bool is_forward) {
    scenes_.seek(simulator_.preset());
    elapsed_ = 0;
    for (std::size_t tries = 0; tries < scenes_.size(); ++tries) {
        const SceneList::Item& item = scenes_.move(is_forward);
        if (fade_to_current()) {
            session_.messages().show(item.name());
            return;
        }
    }
}

void Playlist::start_afresh() {
    watch_ = {};
    // What the user has changed or painted would be lost with the scene.
    if (!shows_own_scene_ || simulator_.now().log.edits() > 0 || session_.autosave.has_unsaved_settings()) {
        session_.messages().attempt([&] {
            simulator_.origin().request.start == io::Start{} ? simulator_.new_soup() : simulator_.back_to_start();
        });
        return;
    }
    const double elapsed = elapsed_;
    fade_to_current(draw_seed());
    elapsed_ = elapsed;
}

void Playlist::update(double seconds) {
    elapsed_ += crossfade_.is_fading() ? std::min(seconds, 0.1) : seconds;
    if (elapsed_ >= duration()) {
        move_on();
    } else if (!crossfade_.is_fading() && seconds_left() > 2 * fade_seconds() && watch_.is_stale(simulator_, seconds)) {
        start_afresh();
    }
}

} // namespace chromalife::viewer
