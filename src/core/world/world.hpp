#pragma once

#include "core/base/geometry.hpp"
#include "core/programs/parameters.hpp"
#include "core/rules/rule.hpp"
#include "core/world/layers.hpp"
#include "core/world/topology.hpp"

#include <cstdint>
#include <optional>

namespace chromalife {

enum class TrailMode { state, transition, off };
inline constexpr std::array<std::string_view, 3> trail_mode_names{"state", "transition", "off"};

inline constexpr std::int64_t max_seed = (std::int64_t{1} << 53) - 1;
inline constexpr std::int64_t max_generation = (std::int64_t{1} << 53) - 1;

/// What a soup, rain and the brush are repeated under.
enum class Symmetry { none, mirror, quad, rotate2, rotate4, octo };
inline constexpr std::array<std::string_view, 6> symmetry_names{"none", "mirror", "quad", "rotate2", "rotate4", "octo"};

/// The random cells of generation 0. A density of 0 is an empty world.
struct Soup {
    enum class Kind { uniform, patchy, center };

    Kind kind = Kind::uniform;
    /// The side of the central box.
    Index side = 0;
    double density = 0.35;
    bool operator==(const Soup&) const = default;
};

inline constexpr std::array<std::string_view, 3> soup_names{"uniform", "patchy", "center"};

/// "patchy" or "center:30".
[[nodiscard]] std::string to_string(const Soup& soup);

class Mask;
class Emitter;
class BrightnessMap;
class StencilVideo;
class Whereabouts;

enum class StencilKind { mask, emit, map };
inline constexpr std::array stencil_kinds{StencilKind::mask, StencilKind::emit, StencilKind::map};
/// As their flags are named.
inline constexpr std::array<std::string_view, 3> stencil_names{"mask", "emit", "map"};

/// Pictures that have been fitted into a world, and act on it in every generation. Any may be null.
struct Stencils {
    std::shared_ptr<const Mask> mask;
    std::shared_ptr<const Emitter> emitter;
    std::shared_ptr<const BrightnessMap> map;
    /// By StencilKind. A stencil with a video is its first frame, and the simulator gives the engine the later ones.
    std::array<std::shared_ptr<StencilVideo>, stencil_kinds.size()> videos;

    [[nodiscard]] bool has_videos() const { return videos != decltype(videos){}; }
    [[nodiscard]] bool empty() const { return !mask && !emitter && !map; }
    /// By their pictures.
    bool operator==(const Stencils& other) const;
};

/// Where a slab lies in the world that it was cut from.
struct SlabPlace {
    Size whole;
    /// Where edges wrap, its layers may start below 0 and go on past the last, any number of times.
    Index first_layer = 0;
    bool operator==(const SlabPlace&) const = default;
};

/// Everything that decides a world's cells and trails. The defaults are the article's scene.
struct World {
    Size size{960, 540};
    PerChannel<Rule> rules;
    Edges edges = Edges::wrap;
    TrailMode trail = TrailMode::state;
    /// What a trail gains and loses in a generation.
    float v1 = 0.3F;
    float v0 = 0.04F;
    std::uint64_t seed = 0;
    Soup soup;
    /// Drops per million cells per generation.
    double rain = 0;
    Symmetry symmetry = Symmetry::none;
    /// How many times as large as stated the start is. The rules have been enlarged already.
    int scale = 1;
    Stencils stencils;
    /// Set in a slab: see slab_of().
    std::optional<SlabPlace> cut;
    /// Those that are not as its programs state them.
    Parameters parameters;
    /// For programs, in a flat world that is made of pieces of another.
    std::shared_ptr<const Whereabouts> whereabouts;

    [[nodiscard]] int dimensions() const { return rules[0].dimensions(); }
    [[nodiscard]] Topology topology() const { return {size, edges}; }
    /// Whether a side is infinite, or both are.
    [[nodiscard]] bool is_unbounded() const { return topology().x.is_infinite || topology().y.is_infinite; }
    [[nodiscard]] bool has_trails() const { return trail != TrailMode::off; }
    /// Whether cells come alive by anything but the rule: rain or an emitter.
    [[nodiscard]] bool is_fed() const { return rain > 0 || stencils.emitter; }
    /// The widest of the three rules.
    [[nodiscard]] int radius() const { return std::max({rules[0].radius(), rules[1].radius(), rules[2].radius()}); }
    [[nodiscard]] bool has_one_rule() const { return rules[0] == rules[1] && rules[0] == rules[2]; }
    /// Whether the cells of one channel depend on another's.
    [[nodiscard]] bool is_coupled() const {
        return rules[0].reads_beyond(0) || rules[1].reads_beyond(1) || rules[2].reads_beyond(2);
    }
    /// Whether its cells are levels, which they are in all channels or in none.
    [[nodiscard]] bool has_levels() const { return rules[0].has_levels(); }
    /// The last of them.
    [[nodiscard]] int full_level() const { return rules[0].states - 1; }
    [[nodiscard]] bool has_programs() const { return std::ranges::any_of(rules, &Rule::is_program); }
    [[nodiscard]] bool reads_time() const { return std::ranges::any_of(rules, &Rule::reads_time); }
    /// Whether a channel cannot be run without the others. A rule with levels may treat each channel differently, and a
    /// program is given the whole world's settings.
    [[nodiscard]] bool runs_channels_together() const { return is_coupled() || has_levels() || has_programs(); }
    [[nodiscard]] int most_states() const { return std::max({rules[0].states, rules[1].states, rules[2].states}); }
    bool operator==(const World&) const = default;
};

/// The same world with no cell alive at the start, for cells that come from elsewhere.
[[nodiscard]] inline World without_soup(World world) {
    world.soup.density = 0;
    return world;
}

[[nodiscard]] inline World without_trails(World world) {
    world.trail = TrailMode::off;
    return world;
}

/// Some layers of a bounded world as a world of their own, which has the soup, the rain and the stencils that they
/// have in the whole. Layers outside the world start empty.
[[nodiscard]] World slab_of(World world, Layers layers);

/// Throws an InputError unless the rules, the size and the edges go together and are within the limits.
void validate(const World& world);

/// A seed below 2^32 from the system's entropy.
[[nodiscard]] std::uint64_t draw_seed();

} // namespace chromalife
