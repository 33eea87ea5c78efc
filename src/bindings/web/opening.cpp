#include "bindings/web/opening.hpp"

#include "core/base/text.hpp"
#include "engine/cells/cpu/threads.hpp"
#include "simulation/simulator/options.hpp"

#include <fmt/format.h>

namespace chromalife::web {
namespace {

/// In cell updates of Life, as cpu::step_work() counts them.
double work_of_generation(const World& world) {
    double work = 0;
    for (const Rule& rule : world.rules) {
        const bool is_lenia = rule.family() == RuleFamily::lenia;
        work += (is_lenia ? 4.0 * rule.radius() * rule.radius() : cpu::step_work(rule)) + (world.has_trails() ? 3 : 0);
    }
    return work * static_cast<double>(world.size.cells());
}

} // namespace

std::vector<StatedSetting> stated_in(const Json& pairs) {
    const std::vector<std::string_view> keys = option_keys();
    std::vector<StatedSetting> options;
    for (const auto& [key, text] : pairs.get<std::vector<std::pair<std::string, std::string>>>()) {
        if (std::ranges::count(keys, key) == 0) {
            throw InputError(fmt::format("{} is not an option{}", in_quotes(key), did_you_mean(key, keys)));
        }
        options.push_back({key, text, key});
    }
    return options;
}

Opening::Opening(const Json& arguments) {
    const std::vector<StatedSetting> options = stated_in(arguments.at("options"));
    request = request_for({}, options);
    request.file = arguments.value("file", "");
    engine = engine_options_of(options);
}

std::string concern_about(const ResolvedScene& scene) {
    // A phone gives a tab little more.
    constexpr double usual_bytes = 256 << 20;
    // Some ten seconds in a browser.
    constexpr double usual_work = 1e11;

    const World& world = scene.settings.world;
    const auto cells = static_cast<double>(world.is_unbounded() && world.soup.density == 0 ? 0 : world.size.cells());
    // The gpu engine has two copies of the trails.
    const double bytes =
        cells * channel_count * ((world.has_trails() ? 9 : 0) + (world.runs_channels_together() ? 3 : 0.5));
    if (bytes > usual_bytes) {
        return fmt::format("This world is {} cells and needs about {} of memory.",
                           to_string(world.size, world.dimensions()), format_bytes(bytes));
    }
    // A keyframe may bring a dearer rule, and on the plane a pattern may grow.
    double dearest = work_of_generation(world);
    Settings settings = scene.settings;
    for (const Keyframe& keyframe : scene.timeline.upcoming) {
        if (keyframe.generation <= scene.replay_end && !keyframe.values.empty()) {
            settings = after(settings, keyframe);
            dearest = std::max(dearest, work_of_generation(settings.world));
        }
    }
    const std::int64_t generations = scene.replay_end - scene.first_generation();
    if (std::max(dearest, 1e6) * static_cast<double>(generations) > usual_work) {
        return fmt::format(
            "This scene has to make {} generations before it shows anything, which may take a long time.", generations);
    }
    return "";
}

} // namespace chromalife::web
