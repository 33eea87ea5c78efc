#include "simulation/scene/place.hpp"

#include "core/programs/program.hpp"
#include "core/rules/scaling.hpp"
#include "core/world/extent.hpp"
#include "formats/patterns/pattern_writers.hpp"
#include "simulation/scene/enlarged_pattern.hpp"
#include "simulation/scene/merge.hpp"
#include "simulation/scene/plane_choice.hpp"
#include "simulation/scene/scripting.hpp"
#include "simulation/scene/stencil_fitting.hpp"
#include "simulation/scene/unmarking.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

/// Three patterns of this size still make a scene within its limit.
constexpr std::size_t max_inline_bytes = 300'000;

bool holds(Size world, const Box& box) {
    return box.empty() || intersection(whole(world), box) == box;
}

/// The corner that the file states, if its cells then lie in the world.
std::optional<Point> stated_corner(const io::Pattern& pattern, Size world) {
    if (!pattern.position) {
        return std::nullopt;
    }
    const Point corner = moved({*pattern.position, {}}, {world.width / 2, world.height / 2, world.depth / 2}).origin;
    return holds(world, moved(pattern.occupied, corner)) ? std::optional(corner) : std::nullopt;
}

/// The size that a default world has to hold for a pattern, before its margin.
Size room_for(const io::Pattern& pattern, const SettingsBuilder& builder) {
    // A position counts if the world would hold it anyway. The margin is then kept around it too.
    if (!stated_corner(pattern, builder.resolve(pattern.size).world.size) || pattern.population == 0) {
        return pattern.size;
    }
    const Box box = moved(pattern.occupied, *pattern.position);
    const auto around_middle = [](Index side, Index first, Index end) {
        return std::max({side, -2 * first, 2 * end - 1});
    };
    return {around_middle(pattern.size.width, box.origin.x, box.end().x),
            around_middle(pattern.size.height, box.origin.y, box.end().y),
            around_middle(pattern.size.depth, box.origin.z, box.end().z)};
}

std::optional<Size> room_for_all(std::span<const LoadedPattern> patterns, const SettingsBuilder& builder) {
    std::optional<Size> room;
    for (const LoadedPattern& loaded : patterns) {
        const Size one = room_for(loaded.pattern, builder);
        const Size others = room.value_or(one);
        room = {std::max(one.width, others.width), std::max(one.height, others.height),
                std::max(one.depth, others.depth)};
    }
    return room;
}

/// Where a pattern's first cell goes, as in Golly. One that does not fit is refused, never clipped.
Point corner_for(const io::Pattern& pattern, const World& world) {
    const Size size = world.size;
    const std::string world_size = to_string(size, world.dimensions());
    if (const auto corner = stated_corner(pattern, size)) {
        return *corner;
    }
    if (pattern.size.depth > 1 && world.dimensions() == 2) {
        throw InputError(fmt::format("{}: the pattern is 3D and rule {} is 2D; try --rule 3D5..7/6", pattern.name,
                                     to_string(world.rules[0])));
    }
    if (!holds(size, whole(pattern.size))) {
        throw InputError(fmt::format("{}: the pattern is {} and does not fit in a world of {}; give a larger --size",
                                     pattern.name, to_string(pattern.size, pattern.is_volume ? 3 : 2), world_size));
    }
    if (pattern.position && pattern.grid && pattern.grid->size == size) {
        throw InputError(
            fmt::format("{}: at its stated position, the pattern of {} reaches outside its grid of {}; give "
                        "a larger --size",
                        pattern.name, to_string(pattern.size, pattern.is_volume ? 3 : 2), world_size));
    }
    return {size.width / 2 - pattern.size.width / 2, size.height / 2 - pattern.size.height / 2,
            size.depth / 2 - pattern.size.depth / 2};
}

/// The same in an unbounded world, where a pattern keeps its own coordinates along an infinite side.
Point unbounded_corner_for(const io::Pattern& pattern, const World& world) {
    constexpr std::int64_t most_listed_cells = std::int64_t{1} << 30;
    if (pattern.is_volume) {
        throw InputError(fmt::format("{}: the pattern is 3D, and only a flat world can be infinite", pattern.name));
    }
    if (pattern.population > most_listed_cells) {
        throw InputError(
            fmt::format("{}: the pattern has {} cells, and only a macrocell file on the plane may have over {}",
                        pattern.name, pattern.population, most_listed_cells));
    }
    const Point centered{-(pattern.size.width / 2), -(pattern.size.height / 2)};
    const Point position = pattern.position.value_or(world.edges == Edges::infinite ? Point{} : centered);
    const Point corner = moved({position, {}}, middle_of(world)).origin;
    const Box cells = moved(pattern.occupied, corner);
    if (!cells.empty() && intersection(cells, extent_of(world)) != cells) {
        throw InputError(
            fmt::format("{}: at its position, the pattern of {} reaches outside the world, whose edges are {}",
                        pattern.name, to_string(pattern.size, 2), to_string(world.edges)));
    }
    return corner;
}

PlacedPattern place_pattern(LoadedPattern loaded, const World& world) {
    if (loaded.pattern.tree && world.edges == Edges::infinite) {
        return {std::move(loaded.pattern), loaded.channels, {}, true};
    }
    const Point corner =
        world.is_unbounded() ? unbounded_corner_for(loaded.pattern, world) : corner_for(loaded.pattern, world);
    return {std::move(loaded.pattern), loaded.channels, corner};
}

/// The live cells of a two-state pattern become full ones, since a level of 1 is next to nothing. An array holds
/// levels already.
void make_levels(io::Pattern& pattern, int full) {
    if (pattern.highest_state != 1 || !pattern.array_shape.empty() || (pattern.rule && pattern.rule->has_levels())) {
        return;
    }
    pattern.highest_state = full;
    pattern.tree = nullptr;
    pattern.for_each_run = [full, for_each_run = std::move(pattern.for_each_run)](const io::RunSink& sink) {
        for_each_run([&](const io::Run& run) { sink({run.first, run.length, static_cast<std::uint8_t>(full)}); });
    };
}

void check_sides(const io::Pattern& pattern) {
    if (pattern.size.longest_side() > max_side_2d) {
        throw InputError(
            fmt::format("{}: the pattern is {} cells, and a bounded world has at most {} a side; use --edges infinite",
                        pattern.name, to_string(pattern.size, 2), max_side_2d));
    }
}

/// Written into the scene, a small pattern travels with every picture and checkpoint.
void write_inline(io::Start& start, const PlacedPattern& placed, const World& world) {
    const std::size_t pieces =
        placed.lies_as_its_tree ? 8 * placed.pattern.tree->squares.size() : placed.pattern.population;
    if (pieces >= max_inline_bytes || start == io::Start::empty()) {
        return;
    }
    for (const int channel : placed.channels) {
        const Rule& rule = world.rules[channel];
        std::string text = placed.lies_as_its_tree
                               ? io::to_macrocell(*placed.pattern.tree, rule)
                               : io::position_line(world, placed.corner) + io::to_rle(placed.pattern, rule);
        if (text.size() < max_inline_bytes) {
            start.patterns[channel] = {.text = std::move(text)};
        }
    }
}

/// The same for one that is enlarged. It is kept as it came, since the scene's scale enlarges it again.
void write_inline(io::Start& start, const LoadedPattern& stated, const World& world) {
    const io::Pattern& pattern = stated.pattern;
    if (static_cast<std::size_t>(pattern.population) >= max_inline_bytes || start == io::Start::empty()) {
        return;
    }
    const std::string position =
        pattern.position ? io::position_line(world, moved({*pattern.position, {}}, middle_of(world)).origin) : "";
    for (const int channel : stated.channels) {
        if (std::string text = position + io::to_rle(pattern, before_scaling(world.rules[channel]));
            text.size() < max_inline_bytes) {
            start.patterns[channel] = {.text = std::move(text)};
        }
    }
}

/// Standard input cannot be read again, and an array that was too large to write out has no name.
bool has_no_name(const io::Start& start) {
    return start.image == "-" || std::ranges::any_of(start.patterns, [](const auto& source) {
               return source && (source->file == "-" || source->part_of_array);
           });
}

void check_image_suits(const io::Image& image, const World& world) {
    if (world.dimensions() == 3) {
        throw InputError(
            fmt::format("{} is a flat image and rule {} is 3D; use a 2D rule", image.name, to_string(world.rules[0])));
    }
}

void check_checkpoint_suits(const io::Checkpoint& checkpoint, const World& world) {
    const World stored = checkpoint.world();
    if (world.scale != stored.scale) {
        throw InputError(fmt::format("{} holds a world at scale {}, whose cells cannot be resized; leave out --scale",
                                     checkpoint.rest->name(), stored.scale));
    }
    if (world.size != stored.size || world.dimensions() != stored.dimensions()) {
        throw InputError(fmt::format("{} holds a world of {}, which cannot become {}; leave out --size",
                                     checkpoint.rest->name(), to_string(stored.size, stored.dimensions()),
                                     to_string(world.size, world.dimensions())));
    }
}

/// Whether the checkpoint's start and keyframes give its cells, and one more keyframe gives `world`.
bool leads_to(const World& world, const io::Checkpoint& checkpoint) {
    return checkpoint.header.replayable &&
           effect_of(differences({checkpoint.world(), {}}, {world, {}})) != Effect::restart;
}

bool reads_map(const Rule& rule) {
    return rule.is_program() && rule.as<RuleProgram>()->circuit.has(program::Op::map);
}

/// Whether a picture's world is replayed as it was. What the user states counts from its first generation on.
bool replays_picture(const LoadedRequest& loaded, const World& world) {
    const Request& request = loaded.request;
    const io::SceneFile& scene = loaded.scene;
    const Settings stored{io::world_of(scene), {}};
    const auto changes_world = [&](const StatedSetting& stated) {
        const Setting& setting = find_setting(stated.key);
        return setting.effect != Effect::view &&
               (setting.type.differs(stored, {world, {}}) || !scene.keyframes.empty() || !scene.pulses.empty());
    };
    return request.start == io::Start{} && request.stencils.empty() &&
           std::ranges::none_of(request.settings, changes_world);
}

} // namespace

ResolvedScene place_start(LoadedRequest loaded, const SettingsBuilder& merged) {
    ResolvedScene resolved;
    unmark_patterns(loaded, merged.stated_world());
    if (merged.stated_world().has_levels()) {
        std::ranges::for_each(
            loaded.patterns, [&](LoadedPattern& one) { make_levels(one.pattern, merged.stated_world().full_level()); });
    }
    const std::vector<LoadedPattern> stated = loaded.patterns;
    for (LoadedPattern& one : loaded.patterns) {
        one.pattern = enlarged(std::move(one.pattern), merged.stated_world().scale);
    }
    const bool is_unbounded = merged.stated_world().is_unbounded();
    if (!is_unbounded) {
        std::ranges::for_each(loaded.patterns, check_sides, &LoadedPattern::pattern);
    }
    resolved.settings = merged.resolve(is_unbounded ? std::nullopt : room_for_all(loaded.patterns, merged));
    resolved.is_for_study = loaded.is_for_study();
    resolved.states_fit = merged.is_stated("fit");
    resolved.is_torus_of_arrays = is_torus_of_arrays(loaded, merged);
    const World& world = resolved.settings.world;

    for (LoadedPattern& one : loaded.patterns) {
        const PlacedPattern& placed = resolved.patterns.emplace_back(place_pattern(std::move(one), world));
        for (const int channel : placed.channels) {
            check_states(world.rules[channel], placed.pattern.highest_state, placed.pattern.name + ": the pattern");
        }
        world.scale == 1 ? write_inline(loaded.start, placed, world)
                         : write_inline(loaded.start, stated[resolved.patterns.size() - 1], world);
    }
    if (loaded.image) {
        check_image_suits(*loaded.image, world);
    }
    resolved.checkpoint = loaded.checkpoint ? loaded.checkpoint : loaded.stored_cells;
    if (resolved.checkpoint) {
        check_checkpoint_suits(*resolved.checkpoint, world);
    }

    resolved.settings.world.stencils = fit_stencils(loaded.stencils, world);
    if (!loaded.request.stencils.map.file.empty() && !std::ranges::any_of(world.rules, reads_map)) {
        loaded.notices.emplace_back("--map changes nothing until the rule is a program that reads 'map'");
    }
    auto [timeline, breaks_with_past] = make_timeline(loaded, resolved.settings);
    resolved.timeline = std::move(timeline);
    const io::StencilSources& users = loaded.request.stencils;
    const bool resumes_mask = loaded.resumes_videos() && !loaded.stencils.mask.video.empty();
    resolved.has_new_mask = !resolved.checkpoint || (!users.mask.file.empty() && !resumes_mask);
    resolved.inverts_image = loaded.start.inverts_image;
    breaks_with_past = breaks_with_past || users.names_files();
    if (!has_no_name(loaded.start) &&
        (!loaded.checkpoint || (!breaks_with_past && leads_to(world, *loaded.checkpoint)))) {
        resolved.start = std::move(loaded.start);
    }
    for (SourceFile& source : loaded.sources) {
        if (source.continued_by == ".png" && !replays_picture(loaded, world)) {
            source.continued_by = {};
        }
    }
    resolved.next = loaded.scene.next;
    if (resolved.next && !loaded.request.follows_cuts) {
        loaded.notices.push_back(
            fmt::format("this scene goes on in {}, which only 'run --duration' cuts to", resolved.next->file.string()));
    }
    resolved.request = std::move(loaded.request);
    resolved.sources = std::move(loaded.sources);
    resolved.notices = std::move(loaded.notices);
    resolved.image = std::move(loaded.image);
    resolved.replay_end = std::max(loaded.generations_to_replay, resolved.timeline.script.time_zero);
    const bool may_rain = world.is_fed() || world.reads_time() || resolved.timeline.script.brings_rain() ||
                          std::ranges::any_of(resolved.timeline.upcoming, [](const Keyframe& one) {
                              return states(one.values, find_setting("rain"));
                          });
    resolved.drew_seed = !merged.is_stated("seed") && (resolved.patterns.empty() || may_rain);
    return resolved;
}

} // namespace chromalife
