#include "cli/check/check.hpp"

#include "cli/check/difference.hpp"
#include "core/base/text.hpp"
#include "engine/cells/packed/packed_engine.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/scene/scene.hpp"
#include "simulation/scene/soup_shaping.hpp"
#include "simulation/simulator/options.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace chromalife::check {
namespace {

std::vector<StatedSetting> options_in(std::string_view flags) {
    const std::vector<std::string_view> words = split(flags, ' ');
    std::vector<StatedSetting> options;
    for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
        options.push_back({std::string(words[i].substr(2)), std::string(words[i + 1]), std::string(words[i])});
    }
    return options;
}

void run_with_blinkers(Engine& engine, int generations) {
    for (const int half : {0, 1}) {
        engine.place_cells(half, {{16, 16}, {3, 1}}, std::array<std::uint8_t, 3>{1, 1, 1});
        engine.advance((generations + half) / 2);
    }
}

std::string compare(Engine& tested, Engine& trusted, bool with_colors) {
    const Population population = trusted.population();
    if (std::ranges::any_of(population, [&](Index cells) { return cells % trusted.world().size.cells() == 0; })) {
        return "a channel of the reference is blank, so the case shows nothing";
    }
    // Colors are read first, since reading trails leaves nothing to fold. A wrong cell explains more, though.
    std::string color = with_colors ? first_color_difference(tested, trusted) : "";
    if (std::string difference = first_difference(tested, trusted); !difference.empty()) {
        return difference;
    }
    if (const Population counted = tested.population(); counted != population) {
        return fmt::format("the population is {}, not {}", fmt::join(counted, ", "), fmt::join(population, ", "));
    }
    return color;
}

} // namespace

bool applies_to(const Case& one, const gl::Device* device) {
    const std::vector<StatedSetting> stated = options_in(one.flags);
    const EngineKind kind = engine_options_of(stated).kind;
    if (!runs_on_device(kind) || device == nullptr || device->has_compute) {
        return !runs_on_device(kind) || device != nullptr;
    }
    return kind == EngineKind::gpu &&
           EngineRegistry(backends_on(device)).can_run(kind, resolve(request_of(stated)).settings.world);
}

std::string find_fault(const Case& one, const gl::Device* device) try {
    const std::vector<StatedSetting> stated = options_in(one.flags);
    const EngineOptions options = engine_options_of(stated);
    const World world = resolve(request_of(stated)).settings.world;
    const auto tested = make_engine(world, options, device);
    if (one.leap_window) {
        force_leaps(*tested, *one.leap_window);
    }
    if (one.forces_sleep) {
        force_sleep(*tested);
    }
    const auto trusted =
        make_engine(world, {.kind = one.is_large ? EngineKind::cpu : EngineKind::reference, .sleep = false}, nullptr);
    for (Engine* const engine : {tested.get(), trusted.get()}) {
        shape_soup(*engine);
        one.forces_sleep ? run_with_blinkers(*engine, one.generations) : engine->advance(one.generations);
    }
    // Cases that name a depth are about the step, and colors take time to compile and compare.
    return compare(*tested, *trusted, !options.fuse);
} catch (const Error& error) {
    return error.what();
}

} // namespace chromalife::check
