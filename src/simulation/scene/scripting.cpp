#include "simulation/scene/scripting.hpp"

#include "core/base/text.hpp"
#include "core/world/parameters.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <utility>

namespace chromalife {
namespace {

/// What keyframes are timed by where the window runs flat out.
constexpr double nominal_speed = View{}.speed;

std::int64_t first_generation_of(const LoadedRequest& loaded) {
    return loaded.checkpoint ? loaded.checkpoint->header.generation : loaded.generations_to_replay;
}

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

void script_view(const LoadedRequest& loaded, const Settings& settings, Script& script) {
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

/// Resamples a band for a setting of the world, whose values go by generations.
Loudness by_generation(const Loudness& loudness, const Clock& clock, const Setting& setting) {
    const double generations = std::ceil(clock.generations_at(static_cast<double>(loudness.size()) / loudness_rate));
    if (generations > io::most_pulsed_generations) {
        throw InputError(fmt::format(
            "--audio: {} can follow a sound track for {} generations, and this one lasts {}; cut it, or lower --speed",
            setting.key, io::most_pulsed_generations, generations));
    }
    Loudness values(static_cast<std::size_t>(generations));
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] =
            static_cast<std::uint8_t>(std::lround(loudness_at(loudness, clock.time_of(static_cast<double>(i)))));
    }
    return values;
}

bool changes_rule(const Keyframe& keyframe) {
    return std::ranges::any_of(keyframe.values, [](const StatedSetting& value) {
        return find_setting(value.key).type.kind == SettingType::Kind::rule;
    });
}

void script_pulses(LoadedRequest& loaded, const World& first, Script& script) {
    for (Pulse pulse : loaded.scene.pulses) {
        // Otherwise its program may be yet to come, or gone.
        if (std::ranges::none_of(loaded.scene.keyframes, changes_rule) && !pulse.loudness) {
            reading_at("[[pulse]]", [&] {
                check_parameters(pulse.quiet.world.parameters, first);
                check_parameters(pulse.loud.world.parameters, first);
            });
        }
        // A stored pulse keeps its loudness, since that has made the world's cells.
        if (loaded.loudnesses && !pulse.loudness) {
            const Loudness& band = (*loaded.loudnesses)[static_cast<std::size_t>(pulse.band)];
            pulse.loudness = std::make_shared<const Loudness>(
                pulse.is_of_view() ? band : by_generation(band, script.clock, *pulse.setting));
        }
        if (!pulse.loudness) {
            loaded.notices.push_back(fmt::format(
                "{} is to pulse with sound, and stays as it is without --audio, or in the window --listen",
                pulse.loud.world.parameters.empty() ? pulse.setting->key : pulse.loud.world.parameters.begin()->first));
        }
        script.pulses.push_back(std::move(pulse));
    }
}

/// The world's keyframes by their generations, with the glides of its rates added to the script.
std::vector<Keyframe> script_world(const LoadedRequest& loaded, const World& first, Script& script) {
    std::vector<Keyframe> keyframes = loaded.scene.keyframes;
    for (Keyframe& keyframe : keyframes) {
        if (keyframe.time) {
            const double generation =
                static_cast<double>(script.time_zero) + script.clock.generations_at(*keyframe.time);
            keyframe.generation = static_cast<std::int64_t>(std::clamp<double>(generation + 1e-6, 0, max_generation));
        }
    }
    // Those of one generation may be apart in time.
    std::ranges::stable_sort(keyframes, {}, [](const Keyframe& one) { return std::pair(one.generation, one.time); });

    // By the setting, and the name of a parameter.
    std::map<std::pair<const Setting*, std::string>, Track::Key> last_stated;
    World ruled = first;
    for (const Keyframe& keyframe : keyframes) {
        const auto glide_to = [&](const Setting& setting, const std::string& name, const Settings& own,
                                  const Settings& values) {
            const double start = keyframe.time ? static_cast<double>(script.time_zero) : 0;
            Track::Key& last = last_stated.try_emplace({&setting, name}, Track::Key{start, own}).first->second;
            const Track::Key next{static_cast<double>(keyframe.generation), values, keyframe.ease};
            if (next.ease != Ease::step && next.at > last.at + 1 &&
                setting.type.print(last.values) != setting.type.print(next.values)) {
                script.world_glides.push_back({&setting, {{last.at, last.values}, next}});
            }
            last = next;
        };
        for (const StatedSetting& value : keyframe.values) {
            const Setting& setting = find_setting(value.key);
            if (setting.type.kind == SettingType::Kind::number) {
                glide_to(setting, "", {first, {}}, with_cue({first, {}}, {&keyframe, &value}));
            } else if (setting.type.kind == SettingType::Kind::parameters) {
                for (const auto& [name, number] :
                     reading_at(value.place, [&] { return parse_parameters(value.text); })) {
                    const std::optional<RuleProgram::Parameter> own = find_parameter(first, name);
                    glide_to(setting, name,
                             {{.parameters = {{name, own ? own->value_in(first.parameters) : number}}}, {}},
                             {{.parameters = {{name, number}}}, {}});
                }
            }
        }
        // A parameter that a new program brings glides from here.
        if (changes_rule(keyframe)) {
            const World before = ruled;
            SettingsBuilder builder({ruled, {}});
            builder.set_all(keyframe.values);
            ruled = builder.stated_world();
            for (const RuleProgram::Parameter& one : parameters_of(ruled)) {
                if (!find_parameter(before, one.name)) {
                    last_stated[{&find_setting("set"), one.name}] = {
                        static_cast<double>(keyframe.generation),
                        {{.parameters = {{one.name, one.value_in(ruled.parameters)}}}, {}}};
                }
            }
        }
    }
    return keyframes;
}

/// Keeps only the values that change, so that each is stored once.
void sort_into(Timeline& timeline, std::span<const Keyframe> keyframes, const LoadedRequest& loaded,
               const World& present) {
    World world = timeline.first;
    const bool is_painted = !std::ranges::all_of(keyframes, &Edit::empty, &Keyframe::edit);
    const int scenes_scale = is_painted ? world_of(loaded.scene).scale : 1;
    const auto go_to = [&](const World& next, std::int64_t generation, auto& list) {
        if (Keyframe keyframe = keyframe_between(world, next, generation); !keyframe.values.empty()) {
            list.push_back(std::move(keyframe));
        }
        world = next;
    };
    const auto apply = [&](const Keyframe& keyframe, std::span<const StatedSetting> overrides, auto& list) {
        if (keyframe.edit.empty()) {
            go_to(after({world, {}}, keyframe, overrides).world, keyframe.generation, list);
        } else if (const std::string reason = keyframe.edit.why_not_in(world); !reason.empty()) {
            throw InputError(fmt::format("what was painted at generation {} {}", keyframe.generation, reason));
        } else if (world.scale != scenes_scale) {
            throw InputError("--scale cannot enlarge what was painted by hand; leave it out");
        } else {
            list.push_back(keyframe);
        }
    };
    auto keyframe = keyframes.begin();
    for (; keyframe != keyframes.end() && loaded.has_passed(*keyframe); ++keyframe) {
        apply(*keyframe, {}, timeline.past);
    }
    if (loaded.checkpoint) {
        go_to(present, loaded.checkpoint->header.generation, timeline.past);
    }
    for (; keyframe != keyframes.end(); ++keyframe) {
        apply(*keyframe, loaded.request.settings, timeline.upcoming);
    }
}

/// Drops what the user's settings override. True if some of it has already acted on a checkpoint's cells.
bool override_script(const LoadedRequest& loaded, Script& script) {
    const std::int64_t now = loaded.checkpoint ? loaded.checkpoint->header.generation : -1;
    bool has_acted = false;
    for (const StatedSetting& value : loaded.request.settings) {
        const SettingValue users{&find_setting(value.key), value.text};
        has_acted = (users.setting->effect != Effect::view && script.release(users, now)) || has_acted;
        std::erase_if(script.pulses, [&](const Pulse& pulse) { return overrules(users, pulse.setting, pulse.loud); });
        std::erase_if(script.world_glides, [&](const Track& glide) {
            return overrules(users, glide.setting, glide.keys.back().values) &&
                   glide.keys.back().at > static_cast<double>(now);
        });
    }
    return has_acted;
}

std::int64_t time_zero_for(const LoadedRequest& loaded, const Settings& settings) {
    const Request& request = loaded.request;
    const io::SceneFile& scene = loaded.scene;
    const std::int64_t first = first_generation_of(loaded);
    if (request.skip.value_or(0) > max_generation - first) {
        throw InputError(
            fmt::format("--skip: the world is at generation {} and the last is {}", first, max_generation));
    }
    const bool has_heard =
        std::ranges::any_of(scene.pulses, [](const Pulse& pulse) { return pulse.loudness != nullptr; });
    const bool stands_still = settings.view.speed == 0 && view_cues(loaded, find_setting("speed")).empty();
    const std::int64_t least = stands_still ? 0 : request.least_skip;
    const bool starts_anew =
        request.skip || request.hold > 0 || (least > 0 && scene.skip < first + least) || stands_still;
    if (has_heard && (request.skip || least > 0 || request.hold > 0)) {
        throw InputError("this world follows the sound track that it has stored, so its time cannot start anew; leave "
                         "out --skip, --hold and --loop");
    }
    // A film that is resumed goes on where it was.
    if (has_heard ||
        (!starts_anew && (!scene.view_keyframes.empty() || !scene.pulses.empty() || loaded.resumes_videos()))) {
        return scene.skip;
    }
    return std::max(request.skip ? first + *request.skip : scene.skip, std::min(first + least, max_generation));
}

} // namespace

Scripted make_timeline(LoadedRequest& loaded, Settings& settings) {
    Timeline timeline{.first = loaded.checkpoint ? world_of(loaded.scene) : settings.world};
    timeline.first.stencils = settings.world.stencils;
    Script& script = timeline.script;
    script.time_zero = time_zero_for(loaded, settings);
    script_speed(loaded, settings, script);
    if (loaded.resumes_videos() || loaded.scene.stencils.has_videos()) {
        script.video_speed = loaded.scene.video_speed;
    }
    keep_shot(loaded, settings);
    settings.view.forgoes_highlight = settings.view.forgoes_highlight || is_scripted(loaded, "highlight");
    script_view(loaded, settings, script);
    script_held_colors(loaded, settings, script);
    script_pulses(loaded, timeline.first, script);
    sort_into(timeline, script_world(loaded, timeline.first, script), loaded, settings.world);
    const bool breaks_with_past = override_script(loaded, script);

    // Fix the frame if the zoom or the lattice changes, or the size of the pictures would change too.
    const auto resizes = [](const auto& one) { return one.setting->key == "zoom" || one.setting->key == "lattice"; };
    if (const auto& [world, view] = std::as_const(settings);
        !world.is_unbounded() &&
        (std::ranges::any_of(script.view_tracks, resizes) || std::ranges::any_of(script.pulses, resizes))) {
        const auto [width, height] = picture_frame(view, world.size, world.dimensions());
        settings.view.frame = {std::min(width, max_frame_side), std::min(height, max_frame_side)};
    }
    return {std::move(timeline), breaks_with_past};
}

} // namespace chromalife
