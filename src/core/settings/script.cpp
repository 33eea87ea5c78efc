#include "core/settings/script.hpp"

#include "core/world/parameters.hpp"

#include <cmath>

namespace chromalife {
namespace {

std::int64_t first_generation(const Track& glide) {
    return std::llround(glide.keys.front().at);
}

bool is_under_way(const Track& glide, std::int64_t generation) {
    return first_generation(glide) <= generation && generation < std::llround(glide.keys.back().at);
}

/// The camera has turned by the orbit times the generation. So that a new orbit does not swing it round at once, this
/// is the mean of those so far.
double mean_orbit(const Track& track, const Script& script, double time) {
    const auto generations_at = [&](double at) {
        return static_cast<double>(script.time_zero) + script.clock.generations_at(at);
    };
    const auto& keys = track.keys;
    double turned = keys[0].values.view.orbit * generations_at(std::min(time, keys[0].at));
    for (std::size_t i = 0; i < keys.size() && keys[i].at < time; ++i) {
        const Track::Key& next = keys[std::min(i + 1, keys.size() - 1)];
        const double length = (i + 1 < keys.size() ? next.at : time) - keys[i].at;
        constexpr int parts = 32;
        for (int part = 0; part < parts; ++part) {
            const auto end_of = [&](int index) { return std::min(time, keys[i].at + length * index / parts); };
            turned +=
                std::lerp(keys[i].values.view.orbit, next.values.view.orbit, eased(next.ease, (part + 0.5) / parts)) *
                (generations_at(end_of(part + 1)) - generations_at(end_of(part)));
        }
    }
    return generations_at(time) > 0 ? turned / generations_at(time) : keys[0].values.view.orbit;
}

/// Marks the view as gliding if the zoom or the center moves, or the picture would jerk from pixel to pixel.
void note_motion(View& view, const Setting& setting) {
    view.is_gliding = view.is_gliding || setting.key == "zoom" || setting.key == "center";
}

} // namespace

bool overrules(const SettingValue& value, const Setting* setting, const Settings& values) {
    const auto is_moved = [&](const auto& named) { return values.world.parameters.contains(named.first); };
    return value.setting == setting && (setting->type.kind != SettingType::Kind::parameters ||
                                        std::ranges::any_of(parse_parameters(value.text), is_moved));
}

void Track::apply(Settings& settings, double at) const {
    // A frame's time and a keyframe's are worked out in different ways.
    const auto next = std::ranges::upper_bound(keys, at + 1e-9, {}, &Key::at);
    if (next == keys.begin() || next == keys.end()) {
        const Settings& held = (next == keys.begin() ? keys.front() : keys.back()).values;
        setting->type.glide(settings, held, held, 1);
        return;
    }
    const Key& last = *(next - 1);
    setting->type.glide(settings, last.values, next->values, eased(next->ease, (at - last.at) / (next->at - last.at)));
}

void Pulse::apply(Settings& settings, double level) const {
    setting->type.glide(settings, quiet, loud, level / 255);
    note_motion(settings.view, *setting);
}

double Script::video_time_of(std::int64_t generation) const {
    // A user can step a world that its clock holds still for good.
    const double time = time_of(generation);
    return video_speed || std::isinf(time)
               ? static_cast<double>(generation - time_zero) / video_speed.value_or(View{}.speed)
               : time;
}

bool Script::brings_rain() const {
    return std::ranges::any_of(pulses,
                               [](const Pulse& pulse) { return pulse.setting->key == "rain" && pulse.loudness; });
}

double Script::end_of_view() const {
    double end = -std::numeric_limits<double>::infinity();
    for (const Track& track : view_tracks) {
        end = std::max(end, track.keys.back().at);
    }
    return end;
}

void Script::direct_view(Settings& settings, double time, double since) const {
    for (const Track& track : view_tracks) {
        if (track.setting->key == "orbit") {
            settings.view.orbit = mean_orbit(track, *this, time);
        } else if (std::min(since, time) <= track.keys.back().at) {
            track.apply(settings, time);
            note_motion(settings.view, *track.setting);
        }
    }
}

void Script::pulse_view(Settings& settings, double time) const {
    for (const Pulse& pulse : pulses) {
        if (pulse.is_of_view() && pulse.loudness) {
            pulse.apply(settings, loudness_at(*pulse.loudness, time));
        }
    }
}

void Script::direct_world(Settings& settings, std::int64_t generation) const {
    for (const Track& glide : world_glides) {
        if (is_under_way(glide, generation)) {
            glide.apply(settings, static_cast<double>(generation));
        }
    }
    for (const Pulse& pulse : pulses) {
        if (const std::int64_t index = generation - time_zero; !pulse.is_of_view() && pulse.loudness && index >= 0) {
            pulse.apply(settings, index < std::ssize(*pulse.loudness) ? (*pulse.loudness)[index] : 0);
        }
    }
}

std::int64_t Script::next_change(std::int64_t generation) const {
    std::int64_t next = std::numeric_limits<std::int64_t>::max();
    const auto changes_from = [&](std::int64_t first, std::int64_t last) {
        next = generation < last ? std::min(next, std::max(first, generation + 1)) : next;
    };
    for (const Track& glide : world_glides) {
        changes_from(first_generation(glide), std::llround(glide.keys.back().at));
    }
    for (const Pulse& pulse : pulses) {
        if (!pulse.is_of_view() && pulse.loudness) {
            changes_from(time_zero, time_zero + std::ssize(*pulse.loudness));
        }
    }
    return next;
}

bool Script::release(const SettingValue& value, std::int64_t generation) {
    return std::erase_if(world_glides,
                         [&](const Track& glide) {
                             return overrules(value, glide.setting, glide.keys.back().values) &&
                                    is_under_way(glide, generation);
                         }) +
               std::erase_if(pulses,
                             [&](const Pulse& pulse) {
                                 return overrules(value, pulse.setting, pulse.loud) && pulse.loudness &&
                                        generation >= time_zero;
                             }) >
           0;
}

} // namespace chromalife
