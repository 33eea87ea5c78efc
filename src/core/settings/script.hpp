#pragma once

#include "core/settings/clock.hpp"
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

enum class Band { bass, mid, treble };
inline constexpr std::array<std::string_view, 3> band_names{"bass", "mid", "treble"};

/// From 0 for silence to 255 for the loudest moment of a band.
using Loudness = std::vector<std::uint8_t>;
/// The values of a sound track's loudness in a second.
inline constexpr int loudness_rate = 100;
[[nodiscard]] double loudness_at(const Loudness& loudness, double time);

/// A setting that follows a sound track.
struct Pulse {
    const Setting* setting;
    Band band;
    Settings quiet;
    Settings loud;
    /// From time 0: for the view at the loudness_rate, and for the world in each generation. Null without a sound
    /// track.
    std::shared_ptr<const Loudness> loudness;

    [[nodiscard]] bool is_of_view() const { return setting->effect == Effect::view; }
};

/// What a scene does by itself, beyond switching values of its world: docs/film.md.
struct Script {
    /// The generation at time 0.
    std::int64_t time_zero = 0;
    Clock clock{View{}.speed};
    std::vector<Track> view_tracks;
    /// Each has two keys. The value that it ends on is also a keyframe.
    std::vector<Track> world_glides;
    std::vector<Pulse> pulses;

    [[nodiscard]] double time_of(std::int64_t generation) const {
        return clock.time_of(static_cast<double>(generation - time_zero));
    }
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
