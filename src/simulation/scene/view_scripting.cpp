#include "simulation/scene/view_scripting.hpp"

#include "core/base/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace chromalife {
namespace {

/// What keyframes are timed by where the window runs flat out.
constexpr double nominal_speed = View{}.speed;

bool is_overridden(const LoadedRequest& loaded, const Setting& setting) {
    return states(loaded.request.settings, setting);
}

/// One value of a keyframe.
struct Cue {
    const Keyframe* keyframe;
    const StatedSetting* value;
};

/// In the order of the file, or of their generations.
std::vector<Cue> view_cues(const LoadedRequest& loaded, const Setting& setting) {
    std::vector<Cue> cues;
    for (const Keyframe& keyframe : loaded.scene.view_keyframes) {
        const auto value = std::ranges::find(keyframe.values, setting.key, &StatedSetting::key);
        if (value != keyframe.values.end() && !is_overridden(loaded, setting)) {
            cues.push_back({&keyframe, &*value});
        }
    }
    return cues;
}

Settings with_cue(const Settings& settings, const Cue& cue) {
    return reading_at(cue.value->place, [&] {
        if (find_setting(cue.value->key).dimensions == Dimensions::three && settings.world.dimensions() != 3) {
            throw InputError(fmt::format("'{}' is for a volume, and this world is flat", cue.value->key));
        }
        return with_value(settings, cue.value->key, cue.value->text);
    });
}

/// Sets the script's clock, and gives it the track of the speed if that changes.
void script_speed(const LoadedRequest& loaded, const Settings& settings, Script& script) {
    const Setting& speed = find_setting("speed");
    std::vector<Cue> cues = view_cues(loaded, speed);
    std::ranges::stable_sort(cues, {}, [](const Cue& cue) { return cue.keyframe->time; });
    Track track{&speed, {{0, settings}}};
    if (const double hold = loaded.request.hold; hold > 0) {
        if (!cues.empty()) {
            throw InputError("--hold: the scene has keyframes for its speed; start those with speed = 0 instead");
        }
        track.keys.push_back({hold, settings});
        track.keys[0].values.view.speed = 0;
    }
    const auto speed_at = [](const Track::Key& key) {
        return std::isinf(key.values.view.speed) ? nominal_speed : key.values.view.speed;
    };
    script.clock = Clock(speed_at(track.keys[0]));
    if (track.keys.size() > 1) {
        script.clock.glide_until(track.keys[1].at, speed_at(track.keys[1]), Ease::step);
    }
    for (const Cue& cue : cues) {
        const Keyframe& keyframe = *cue.keyframe;
        Track::Key key{0, with_cue(settings, cue), keyframe.ease};
        key.at = keyframe.time
                     ? std::max(*keyframe.time, 0.0)
                     : script.clock.time_to_glide_until(static_cast<double>(keyframe.generation - script.time_zero),
                                                        speed_at(key), key.ease);
        if (keyframe.time.has_value() != cues[0].keyframe->time.has_value() || std::isinf(key.at) ||
            std::isinf(key.values.view.speed) || std::isinf(settings.view.speed)) {
            throw InputError(
                fmt::format("{}: a speed that changes is never 'max', and its keyframes all have times, or all "
                            "generations that the world gets to",
                            cue.value->place));
        }
        script.clock.glide_until(key.at, speed_at(key), key.ease);
        track.keys.push_back(std::move(key));
    }
    if (track.keys.size() > 1) {
        script.view_tracks.push_back(std::move(track));
    }
}

bool is_scripted(const LoadedRequest& loaded, std::string_view key) {
    const Setting& setting = find_setting(key);
    return !view_cues(loaded, setting).empty() ||
           (!is_overridden(loaded, setting) && std::ranges::count(loaded.scene.pulses, &setting, &Pulse::setting) > 0);
}

/// Ties a scene's zooms to its own frame, so that another shows the same shot.
void keep_shot(const LoadedRequest& loaded, Settings& settings) {
    auto& [world, view] = settings;
    if (view.zoom_frame || is_overridden(loaded, find_setting("zoom"))) {
        return;
    }
    View own = view;
    const auto frame = std::ranges::find(loaded.scene.settings, "frame", &StatedSetting::key);
    own.frame =
        frame == loaded.scene.settings.end() ? std::nullopt : with_value(settings, "frame", frame->text).view.frame;
    if (!own.frame && world.is_unbounded()) {
        own.frame = as_in_window({}, whole(world.size)).frame;
    }
    if (is_scripted(loaded, "zoom") || (view.zoom && frame != loaded.scene.settings.end() && own.frame != view.frame)) {
        const auto [width, height] = picture_frame(own, world.size, world.dimensions());
        view.zoom_frame = {std::min(width, max_frame_side), std::min(height, max_frame_side)};
    }
}

/// While a start picture is held it keeps its own colors, which then give way to the scene's.
void script_held_colors(const LoadedRequest& loaded, const Settings& settings, Script& script) {
    constexpr double seconds_to_give_way = 1;
    const double hold = loaded.request.hold;
    const Settings own{settings.world, {}};
    for (const std::string_view key : {"palette", "gradient"}) {
        if (const Setting& setting = find_setting(key);
            hold > 0 && loaded.image && setting.type.differs(own, settings) && !is_scripted(loaded, key)) {
            script.view_tracks.push_back(
                {&setting, {{0, own}, {hold, own}, {hold + seconds_to_give_way, settings, Ease::smooth}}});
        }
    }
}

void script_tracks(const LoadedRequest& loaded, const Settings& settings, Script& script) {
    // A value that is left to its default has nothing to glide from.
    const auto& [world, view] = settings;
    const Settings first{
        world, with_framing_stated(view, whole(world.size), picture_frame(view, world.size, world.dimensions()))};
    for (const Setting& setting : setting_table()) {
        const std::vector<Cue> cues = view_cues(loaded, setting);
        if (cues.empty() || setting.key == "speed") {
            continue;
        }
        Track track{&setting, {}};
        double start = 0;
        for (const Cue& cue : cues) {
            const double time = cue.keyframe->time.value_or(script.time_of(cue.keyframe->generation));
            Settings values = with_cue(settings, cue);
            start = std::min({start, time, cue.keyframe->time ? 0 : script.time_of(0)});
            if (!std::isinf(time)) {
                track.keys.push_back({time, std::move(values), cue.keyframe->ease});
            }
        }
        std::ranges::stable_sort(track.keys, {}, &Track::Key::at);
        track.keys.insert(track.keys.begin(), {start, first});
        if (start < 0) { // A stored scene has only times, and its own value is that of time 0.
            track.keys.insert(track.keys.begin(), {start, first});
        }
        script.view_tracks.push_back(std::move(track));
    }
}

} // namespace

bool changes_speed(const LoadedRequest& loaded) {
    return !view_cues(loaded, find_setting("speed")).empty();
}

void script_view(const LoadedRequest& loaded, Settings& settings, Script& script) {
    script_speed(loaded, settings, script);
    keep_shot(loaded, settings);
    settings.view.forgoes_highlight = settings.view.forgoes_highlight || is_scripted(loaded, "highlight");
    script_tracks(loaded, settings, script);
    script_held_colors(loaded, settings, script);
}

} // namespace chromalife
