#include "engine/registry/registry.hpp"

#include "core/world/forgetting.hpp"
#include "core/world/support.hpp"
#include "engine/trails/composed_engine.hpp"
#include "engine/trails/view_trails.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

void check_options(const World& world, const EngineOptions& options) {
    const EngineKind kind = options.kind;
    if (kind == EngineKind::hashlife || kind == EngineKind::textbook) {
        check_suits(world, kind == EngineKind::hashlife ? Way::hashlife : Way::textbook);
    }
    if (world.has_trails() && options.keep_trails == KeepTrails::view) {
        check_suits(world, Way::trails_in_view);
        if (kind == EngineKind::reference || kind == EngineKind::textbook) {
            throw InputError(fmt::format(
                "the {} engine stores all trails; --keep-trails view needs --engine gpu or cpu", to_string(kind)));
        }
    }
    if (world.has_trails() && options.keep_trails == KeepTrails::all && kind == EngineKind::hashlife) {
        throw InputError(
            "the hashlife engine jumps over generations, so it cannot keep all trails; use --engine gpu or cpu");
    }
}

} // namespace

bool rebuilds_trails_well(const World& world) {
    // A history reaches back at least this far, and a halo that wide is still quick to step.
    constexpr std::int64_t longest_past = 2048;
    return world.radius() == 1 && suits(world, Way::trails_in_view) &&
           generations_to_forget(world).value_or(max_generation) <= longest_past;
}

bool prefers_trails_in_view(const World& world, const EngineOptions& options) {
    // Below the lower bound, the trails in view would be all of them.
    const auto is_much_larger = [&](Index pixels) {
        return world.size.cells() > std::clamp(32 * pixels, Index{1} << 25, Index{1} << 27);
    };
    return options.screen_pixels && !options.keep_trails && !world.is_unbounded() &&
           is_much_larger(*options.screen_pixels) && rebuilds_trails_well(world) && forgets_soon(world);
}

Footprint footprint_in_view(const EngineOptions& options, const EngineMemory& memory, Index most_trails) {
    return [=](const World& world) {
        using in_view::ViewTrails;
        const double for_trails = ViewTrails::snapshot_bytes(world) +
                                  (memory.is_hosts ? ViewTrails::host_bytes(world, options, most_trails) : 0);
        return memory.footprint(without_trails(world)) + (world.has_trails() ? for_trails : 0);
    };
}

const Backend& EngineRegistry::backend(EngineKind kind) const {
    const auto found = std::ranges::find(backends_, kind, &Backend::kind);
    if (found == backends_.end()) {
        throw InputError(fmt::format("this program has no {} engine; use --engine cpu", to_string(kind)));
    }
    return *found;
}

Processor EngineRegistry::processor(EngineKind kind) const {
    return std::ranges::count(backends_, kind, &Backend::kind) > 0
               ? backend(kind).processor()
               : Processor{.name = "", .shortcoming = "this program was built without it"};
}

std::string EngineRegistry::why_not(EngineKind kind, const World& world) const {
    return backend(kind).why_not ? backend(kind).why_not(world) : "";
}

std::int64_t EngineRegistry::free_bytes(const EngineOptions& options) const {
    return options.share_of(backend(options.kind).memory(options).free_bytes);
}

bool EngineRegistry::has_room_for_all_trails(const World& world, const EngineOptions& options) const {
    return backend(options.kind).memory(options).footprint(world) <= static_cast<double>(free_bytes(options));
}

// Throws an InputError if the world does not fit in the way that is asked for, or in either.
KeepTrails EngineRegistry::choose_kept_trails(const World& world, const EngineOptions& options) const {
    if (!world.has_trails() || !suits(world, Way::trails_in_view) || !backend(options.kind).memory) {
        return KeepTrails::all;
    }
    const EngineMemory memory = backend(options.kind).memory(options);
    const Footprint& all = memory.footprint;
    const Footprint view = footprint_in_view(options, memory, most_trails_in_view);
    const std::int64_t free_bytes = options.share_of(memory.free_bytes);
    const auto free = static_cast<double>(free_bytes);
    // A small world takes less with all of its trails, so that is the way to name if neither fits.
    const bool keeps_all = all(world) <= std::max(free, view(world)) && !prefers_trails_in_view(world, options);
    const KeepTrails kept = options.keep_trails.value_or(keeps_all ? KeepTrails::all : KeepTrails::view);
    require_memory(world, kept == KeepTrails::all ? all : view, free_bytes,
                   view(world) <= free ? " or --keep-trails view" : "");
    return kept;
}

std::unique_ptr<Engine> EngineRegistry::make_in_view(const World& world, const EngineOptions& options) const {
    const Backend& cells = backend(options.kind);
    in_view::ViewTrails::Makers makers;
    // A software renderer would take longer over the trails than the CPU's own kernels do.
    if (!cells.memory(options).is_hosts) {
        // It is looked at in every frame, so it has no use for a long batch, a leap or a trial of other kernels.
        const EngineOptions of_inset{
            .kind = options.kind, .batch = 8, .fuse = 1, .progress = options.progress, .may_leap = false};
        makers.inset = [make = cells.make, of_inset](const World& excerpt) { return make(excerpt, of_inset); };
    }
    return std::make_unique<in_view::ComposedEngine>(
        world, cells.make(without_trails(world), options), [&](in_view::StoreOwner owner) {
            return std::make_unique<in_view::ViewTrails>(std::move(owner), options, most_trails_in_view, makers);
        });
}

void EngineRegistry::check(const World& world, const EngineOptions& options) const {
    validate(world);
    check_options(world, options);
    if (const std::string reason = why_not(options.kind, world); !reason.empty()) {
        throw InputError(reason);
    }
}

std::unique_ptr<Engine> EngineRegistry::make_engine(const World& world, const EngineOptions& options) const {
    check(world, options);
    if (world.is_unbounded()) {
        return make_unbounded(world, options);
    }
    return choose_kept_trails(world, options) == KeepTrails::view ? make_in_view(world, options)
                                                                  : backend(options.kind).make(world, options);
}

} // namespace chromalife
