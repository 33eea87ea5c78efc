#include "simulation/scene/scripting.hpp"

#include "core/base/text.hpp"
#include "core/world/parameters.hpp"
#include "simulation/scene/view_scripting.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <utility>

namespace chromalife {
namespace {

std::int64_t first_generation_of(const LoadedRequest& loaded) {
    return loaded.checkpoint ? loaded.checkpoint->header.generation : loaded.generations_to_replay;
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
                const Settings own{first, {}};
                glide_to(setting, "", own,
                         reading_at(value.place, [&] { return with_value(own, value.key, value.text); }));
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
    const bool stands_still = settings.view.speed == 0 && !changes_speed(loaded);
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
    script_view(loaded, settings, script);
    if (loaded.resumes_videos() || loaded.scene.stencils.has_videos()) {
        script.video_speed = loaded.scene.video_speed;
    }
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
