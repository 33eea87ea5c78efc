#include "simulation/scene/plane_choice.hpp"

#include "core/programs/program.hpp"
#include "core/world/extent.hpp"
#include "core/world/support.hpp"

namespace chromalife {
namespace {

/// Up to version 4, a scene without a grid meant a torus around its patterns, if there could be one so large.
bool means_torus(const LoadedRequest& loaded) {
    return loaded.scene.version.value_or(io::scene_version) <= 4 &&
           !std::ranges::all_of(loaded.patterns, &LoadedPattern::overrides_scene) &&
           std::ranges::all_of(loaded.patterns,
                               [](const LoadedPattern& one) { return one.pattern.size.longest_side() <= max_side_2d; });
}

} // namespace

void choose_plane(const LoadedRequest& loaded, SettingsBuilder& merged) {
    if (!loaded.patterns.empty() && !merged.states_grid() && loaded.stencils.empty() &&
        belongs_on_plane(merged.stated_world()) && !means_torus(loaded)) {
        merged.set("edges", "infinite");
    }
}

bool is_torus_of_arrays(const LoadedRequest& loaded, const SettingsBuilder& merged) {
    const auto is_array = [](const LoadedPattern& one) { return !one.pattern.array_shape.empty(); };
    const auto states_grid = [](const StatedSetting& setting) {
        return setting.key == "size" || setting.key == "edges" ||
               (find_setting(setting.key).type.kind == SettingType::Kind::rule &&
                setting.text.find(':') != std::string::npos && !is_program(setting.text));
    };
    return !loaded.patterns.empty() && std::ranges::all_of(loaded.patterns, is_array) && loaded.stencils.empty() &&
           merged.stated_world().edges == Edges::wrap && std::ranges::none_of(loaded.request.settings, states_grid) &&
           std::ranges::none_of(loaded.scene.settings, states_grid);
}

} // namespace chromalife
