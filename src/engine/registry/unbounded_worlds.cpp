// How the EngineRegistry puts together a world with an infinite side.
#include "core/world/forgetting.hpp"
#include "engine/registry/registry.hpp"
#include "engine/trails/all_trails.hpp"
#include "engine/trails/composed_engine.hpp"
#include "engine/trails/view_trails.hpp"
#include "system/platform/machine.hpp"

namespace chromalife {
namespace {

plane::Storage storage_of(const Backend& backend, const EngineOptions& options, std::int64_t most_bytes) {
    return {backend.kind, [=, make = backend.make_sparse](const World& world, const Rule& rule) {
                return make(world, rule, options, most_bytes);
            }};
}

} // namespace

std::int64_t bytes_for_plane(const EngineOptions& options) {
    return options.most_bytes ? *options.most_bytes : platform::free_memory() / 2;
}

bool keeps_all_unbounded_trails(const World& world, const EngineOptions& options) {
    return world.has_trails() && options.kind != EngineKind::hashlife &&
           options.keep_trails.value_or(forgets_soon(world) ? KeepTrails::view : KeepTrails::all) == KeepTrails::all;
}

std::unique_ptr<Engine> EngineRegistry::make_unbounded(const World& world, const EngineOptions& options) const try {
    const Backend& first = backend(options.kind);
    if (!first.make_sparse) {
        return first.make(world, options);
    }
    const std::int64_t most_bytes = bytes_for_plane(options);
    if (world.soup.density > 0) { // At once, and not when the soup has filled the memory.
        require_memory(world, [](const World& one) { return 8 * CellCopy::bytes_needed(one); }, most_bytes);
    }
    const bool keeps_all = keeps_all_unbounded_trails(world, options);
    std::optional<plane::Storage> rival;
    if (options.rival && !keeps_all) {
        rival = storage_of(backend(*options.rival), options, most_bytes);
    }
    auto cells = std::make_unique<plane::PlaneEngine>(without_trails(world), options,
                                                      storage_of(first, options, most_bytes), rival);
    if (!world.has_trails()) {
        return cells;
    }
    in_view::ViewTrails::Makers makers;
    if (!options.keep_trails) {
        EngineOptions rerunning = options;
        rerunning.heartbeat = options.rebuilding_heartbeat;
        makers.cells_for_proof = [=, registry = *this](const World& bare, EngineKind kind) {
            return std::make_unique<plane::PlaneEngine>(
                bare, rerunning, storage_of(registry.backend(kind), rerunning, most_bytes / 2), std::nullopt);
        };
    }
    const auto make_store = [&](in_view::StoreOwner owner) -> std::unique_ptr<in_view::PatchStore> {
        if (keeps_all) {
            return std::make_unique<in_view::AllTrails>(std::move(owner), options,
                                                        most_bytes / 2 / (channel_count * Index{sizeof(float)}));
        }
        return std::make_unique<in_view::ViewTrails>(std::move(owner), options, most_trails_in_view, makers);
    };
    return std::make_unique<in_view::ComposedEngine>(world, std::move(cells), make_store);
} catch (const Outgrown& error) { // It has not begun, so the input is at fault.
    throw InputError(error.what());
}

} // namespace chromalife
