#include "simulation/simulator/engines.hpp"

#include "core/world/forgetting.hpp"
#include "core/world/support.hpp"
#include "engine/cells/cpu/cpu_engine.hpp"
#include "engine/cells/gpu/gpu_engine.hpp"
#include "engine/cells/gpu/textbook_engine.hpp"
#include "engine/cells/reference/reference_engine.hpp"
#include "engine/trails/in_view_engine.hpp"
#include "system/platform/machine.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {

namespace {

std::unique_ptr<PackedEngine> make_tuned_engine(const World& world, const EngineOptions& options,
                                                const gl::Device* device) {
    if (options.kind == EngineKind::gpu) {
        return std::make_unique<gpu::GpuEngine>(world, options, *device);
    }
    return std::make_unique<cpu::CpuEngine>(world, options);
}

Capacity capacity_for(const EngineOptions& options, const gl::Device* device) {
    return options.kind == EngineKind::gpu ? gpu::GpuEngine::capacity(*device, options.fuse.value_or(1))
                                           : cpu::CpuEngine::capacity(options);
}

/// Throws an InputError if the world does not fit in the way that is asked for, or in either.
KeepTrails choose_kept_trails(const World& world, const EngineOptions& options, const gl::Device* device) {
    if (!world.has_trails() || world.dimensions() == 3) {
        return KeepTrails::all;
    }
    const bool is_gpu = options.kind == EngineKind::gpu;
    const Capacity capacity = capacity_for(options, device);
    const Footprint all = least_footprint(options, capacity);
    const Footprint view =
        suits(world, Way::trails_in_view) ? footprint_in_view(options, capacity, !is_gpu || device->is_software) : all;
    const std::int64_t free_bytes = options.share_of(capacity.free_bytes);
    const auto free = static_cast<double>(free_bytes);
    // A small world takes less with all of its trails, so that is the way to name if neither fits.
    const bool keeps_all = all(world) <= std::max(free, view(world)) && !prefers_trails_in_view(world, options);
    const KeepTrails kept = options.keep_trails.value_or(keeps_all ? KeepTrails::all : KeepTrails::view);
    require_memory(world, kept == KeepTrails::all ? all : view, free_bytes,
                   view(world) <= free ? " or --keep-trails view" : "");
    return kept;
}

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

bool has_room_for_all_trails(const World& world, const EngineOptions& options, const gl::Device* device) {
    const Capacity capacity = capacity_for(options, device);
    return least_footprint(options, capacity)(world) <= static_cast<double>(options.share_of(capacity.free_bytes));
}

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

Footprint footprint_in_view(const EngineOptions& options, const Capacity& capacity, bool is_in_host) {
    return [=, of_cells = least_footprint(options, capacity)](const World& world) {
        using in_view::InViewEngine;
        const double for_trails =
            InViewEngine::snapshot_bytes(world) + (is_in_host ? InViewEngine::host_bytes(world, options) : 0);
        return of_cells(without_trails(world)) + (world.has_trails() ? for_trails : 0);
    };
}

std::unique_ptr<Engine> make_engine(const World& world, const EngineOptions& options, const gl::Device* device) {
    validate(world);
    check_options(world, options);
    if (world.has_levels()) {
        return make_lenia_engine(world, options, device);
    }
    if (world.is_unbounded()) {
        return make_unbounded_engine(world, options, device);
    }
    switch (options.kind) {
    case EngineKind::gpu:
    case EngineKind::cpu:
        if (choose_kept_trails(world, options, device) == KeepTrails::view) {
            return std::make_unique<in_view::InViewEngine>(world, options,
                                                           make_tuned_engine(without_trails(world), options, device));
        }
        return make_tuned_engine(world, options, device);
    case EngineKind::textbook:
        return std::make_unique<gpu::TextbookEngine>(world, *device, options.progress);
    case EngineKind::reference:
        require_memory(world, ReferenceEngine::bytes_needed, options.share_of(platform::free_memory()));
        return std::make_unique<ReferenceEngine>(world);
    case EngineKind::hashlife:
    case EngineKind::automatic:
        break;
    }
    throw std::logic_error("no engine has been chosen");
}

} // namespace chromalife
