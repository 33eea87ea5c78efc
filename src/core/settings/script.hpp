#pragma once

#include "core/settings/clock.hpp"
#include "core/settings/loudness.hpp"
#include "core/settings/settings_builder.hpp"
#include "core/world/edit.hpp"

#include <limits>

namespace chromalife {

/// Something that is done to a running world: new values for its settings, or else an edit.
struct Keyframe {
    /// The last generation that is made without them.
    std::int64_t generation;
    std::vector<StatedSetting> values;
    /// Only a scene's own keyframes have these. A time counts in place of the generation.
    std::optional<double> time;
    Ease ease = Ease::step;
    /// Whether it was made by hand while the world ran, which takes its settings away from the scene's script.
    bool is_users_change = false;
    Edit edit;
};

/// The values that one setting takes over time. Each key holds whole Settings, of which only that one counts.
struct Track {
    struct Key {
        /// In seconds for the view, and in generations for the world.
        double at;
        Settings values;
        /// How the value moves from the previous key to this one.
        Ease ease = Ease::step;
    };

    const Setting* setting;
    /// The first has the value that the scene starts with.
    std::vector<Key> keys;

    void apply(Settings& settings, double at) const;
};

/// Whether a value overrules a track or a pulse of `setting`, which has `values` at one end. Of parameters, it
/// overrules only those that it names.
[[nodiscard]] bool overrules(const SettingValue& value, const Setting* setting, const Settings& values);

/// A setting that follows a sound track.
struct Pulse {
    const Setting* setting;
    Band band;
    Settings quiet;
    Settings loud;
    /// From time 0: for the view at the loudness_rate, and for the world in each generation. Null without a sound
    /// track.
    std::shared_ptr<const Loudness> loudness;
    /// Whether that was heard live, so that no file could give it again.
    bool was_heard = false;

    /// Gives the setting its value at a loudness from 0 to 255.
    void apply(Settings& settings, double level) const;
    [[nodiscard]] bool is_of_view() const { return setting->effect == Effect::view; }
};

/// What a scene does by itself, beyond switching values of its world: docs/reference/film.md.
struct Script {
    /// The generation at time 0.
    std::int64_t time_zero = 0;
    Clock clock{View{}.speed};
    std::vector<Track> view_tracks;
    /// Each has two keys. The value that it ends on is also a keyframe.
    std::vector<Track> world_glides;
    std::vector<Pulse> pulses;
    /// The generations in a second of a stencil's video, if that is not to follow the clock. A stored world has it,
    /// since the user may have changed the speed since its video began.
    std::optional<double> video_speed;

    [[nodiscard]] double time_of(std::int64_t generation) const {
        return clock.time_of(static_cast<double>(generation - time_zero));
    }
    [[nodiscard]] double video_time_of(std::int64_t generation) const;
    [[nodiscard]] bool depends_on_time() const { return !view_tracks.empty() || !pulses.empty(); }
    [[nodiscard]] bool brings_rain() const;
    /// The time from which the view stays as it is.
    [[nodiscard]] double end_of_view() const;

    /// Gives the view its values at a time. A track that had ended by `since` leaves its value to the user.
    void direct_view(Settings& settings, double time, double since = -std::numeric_limits<double>::infinity()) const;
    void pulse_view(Settings& settings, double time) const;
    /// Gives the world the values that the generation after this one is made with.
    void direct_world(Settings& settings, std::int64_t generation) const;
    /// The first generation after this one at which those may differ.
    [[nodiscard]] std::int64_t next_change(std::int64_t generation) const;
    /// Leaves a value of the world to the user. True if that cuts short what has been changing it.
    bool release(const SettingValue& value, std::int64_t generation);
};

} // namespace chromalife
