#include "formats/scene_file.hpp"

#include "core/world/stencils.hpp"

#include <algorithm>

namespace chromalife::io {

void SceneFile::for_each_rule(const std::function<void(StatedSetting&)>& visit) {
    const auto visit_all = [&](std::vector<StatedSetting>& values) {
        for (StatedSetting& value : values) {
            if (find_setting(value.key).type.kind == SettingType::Kind::rule) {
                visit(value);
            }
        }
    };
    visit_all(settings);
    std::ranges::for_each(keyframes, visit_all, &Keyframe::values);
}

StencilSources sources_of(const Stencils& stencils) {
    StencilSources sources{{.picture = stencils.mask ? stencils.mask->picture : nullptr,
                            .is_inverted = stencils.mask && stencils.mask->is_inverted},
                           {.picture = stencils.emitter ? stencils.emitter->picture : nullptr},
                           {.picture = stencils.map ? stencils.map->picture : nullptr}};
    for (const StencilKind kind : stencil_kinds) {
        if (const auto& video = stencils.videos.at(static_cast<std::size_t>(kind))) {
            sources[kind] = {.is_inverted = video->is_inverted, .video = video->file};
        }
    }
    return sources;
}

bool Start::names_files() const {
    return !image.empty() || std::ranges::any_of(patterns, [](const auto& one) { return one && !one->file.empty(); });
}

World world_of(const SceneFile& scene) {
    SettingsBuilder builder;
    builder.set_all(scene.settings);
    return builder.resolve().world;
}

World world_at(const SceneFile& scene, std::int64_t generation) {
    Settings settings{world_of(scene), {}};
    for (const Keyframe& keyframe : scene.keyframes) {
        if (!keyframe.time && keyframe.generation <= generation) {
            settings = after(settings, keyframe);
        }
    }
    return settings.world;
}

bool can_pulse(const Setting& setting) {
    const SettingType::Kind kind = setting.type.kind;
    return setting.effect != Effect::restart && kind != SettingType::Kind::sides && kind != SettingType::Kind::rule &&
           (kind != SettingType::Kind::choice || setting.key == "gradient") && setting.key != "speed" &&
           setting.key != "orbit";
}

} // namespace chromalife::io
