#include "cli/census_report.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "simulation/analysis/identify.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/scene/merge.hpp"
#include "simulation/scene/place.hpp"
#include "simulation/scene/plane_choice.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace chromalife::cli {
namespace {

using analysis::Identity;

/// The pattern without trails, on the infinite plane unless it or the user names a grid.
ResolvedScene scene_to_identify(const Arguments& arguments) {
    if (!arguments.has("FILE")) {
        throw InputError("identify needs a FILE: a pattern, or an apgcode such as xq4_153");
    }
    LoadedRequest loaded = load_files(arguments.request());
    if (loaded.patterns.empty() || !loaded.patterns.front().overrides_scene) {
        throw InputError(fmt::format("{} is not a pattern; for a scene, image or checkpoint use run --until-stable",
                                     arguments.text("FILE")));
    }
    SettingsBuilder builder = merge_settings(loaded);
    builder.set("trail", "off");
    choose_plane(loaded, builder);
    return place_start(std::move(loaded), builder);
}

std::string identity_as_json(const Identity& identity, const Rule& rule) {
    using Json = nlohmann::ordered_json;
    const std::optional<analysis::Cycle>& cycle = identity.cycle;
    Json object{{"kind", to_string(identity.fate)},
                {"generation", identity.generation},
                {"period", cycle ? Json(cycle->period) : Json()},
                {"displacement", cycle ? Json{cycle->displacement.x, cycle->displacement.y} : Json()},
                {"population", identity.population}};
    if (rule.states == 2 || rule.has_marks()) {
        object["apgcode"] = identity.apgcode ? Json(*identity.apgcode) : Json();
    }
    object["census"] = identity.census ? as_json(*identity.census) : Json();
    return object.dump() + '\n';
}

} // namespace

int identify_command(const Arguments& arguments) {
    const std::optional<std::int64_t> most = arguments.integer("--generations", 0, max_generation);
    EngineOptions options = arguments.engine_options();
    const ResolvedScene scene = scene_to_identify(arguments);
    // The search reads the cells often, and a device is slow to give them.
    if (options.kind == EngineKind::automatic && !scene.settings.world.is_unbounded()) {
        options.kind = EngineKind::cpu;
    }
    OpenGlBackends context(options.device);
    const Simulator simulator(scene, options, context);
    std::ranges::for_each(simulator.notices(), print_notice);

    // Nothing is written, so a signal may end the process where it is.
    const Identity identity = [&] {
        const std::int64_t total = std::max<std::int64_t>(1, most.value_or(analysis::usual_generations_to_identify));
        ProgressBar progress("identifying", total);
        return analysis::identify(simulator, 0, most,
                                  [&](std::int64_t generation) { progress.update(std::min(generation, total)); });
    }();
    const Rule& rule = simulator.world().rules[0];
    // The census of a single object without a name would only repeat its code.
    const bool is_one_object = identity.census && identity.census->size() == 1 &&
                               identity.census->front().second == 1 &&
                               analysis::label_of(rule, identity.census->front().first) == identity.apgcode;
    print_result(arguments.has("--json")
                     ? identity_as_json(identity, rule)
                     : to_string(identity) + '\n' +
                           (identity.census && !is_one_object ? as_lines(*identity.census, rule) : ""));
    return 0;
}

} // namespace chromalife::cli
