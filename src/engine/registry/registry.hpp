#pragma once

#include "engine/registry/backend.hpp"

namespace chromalife {

/// The engines that a front has linked. It puts a world together from the cells of one of them and a store of trails.
class EngineRegistry {
public:
    /// A 4K screen at one pixel a cell, twice over.
    static constexpr Index usual_trails_in_view = Index{1} << 25;

    explicit EngineRegistry(std::vector<Backend> backends) : backends_(std::move(backends)) {}

    /// It has a shortcoming if that engine is not among them.
    [[nodiscard]] Processor processor(EngineKind kind) const;
    [[nodiscard]] bool can_run(EngineKind kind) const { return processor(kind).shortcoming.empty(); }
    /// As Backend::why_not, for an engine that can run.
    [[nodiscard]] std::string why_not(EngineKind kind, const World& world) const;
    [[nodiscard]] bool can_run(EngineKind kind, const World& world) const {
        return can_run(kind) && why_not(kind, world).empty();
    }

    /// Throws what make_engine() would for a world that the engine cannot run, however much memory there is.
    void check(const World& world, const EngineOptions& options) const;
    /// Makes the engine that `options` name, which is not `automatic`. Throws an InputError that says what to do
    /// instead, if it cannot run the world or the world does not fit.
    [[nodiscard]] std::unique_ptr<Engine> make_engine(const World& world, const EngineOptions& options) const;

    /// These two are for an engine that can keep the trails in view of a bounded world.
    [[nodiscard]] std::int64_t free_bytes(const EngineOptions& options) const;
    [[nodiscard]] bool has_room_for_all_trails(const World& world, const EngineOptions& options) const;

    /// The most trails of a channel that KeepTrails::view stores.
    Index most_trails_in_view = usual_trails_in_view;

private:
    [[nodiscard]] const Backend& backend(EngineKind kind) const;
    [[nodiscard]] KeepTrails choose_kept_trails(const World& world, const EngineOptions& options) const;
    [[nodiscard]] std::unique_ptr<Engine> make_in_view(const World& world, const EngineOptions& options) const;
    [[nodiscard]] std::unique_ptr<Engine> make_unbounded(const World& world, const EngineOptions& options) const;

    std::vector<Backend> backends_;
};

/// Whether an unbounded world stores every trail. By default it does only where they are too dear to rebuild.
[[nodiscard]] bool keeps_all_unbounded_trails(const World& world, const EngineOptions& options);
/// Whether the trails that come into view can be rebuilt in a moment, and are likely to prove exact.
[[nodiscard]] bool rebuilds_trails_well(const World& world);
/// Whether a bounded world keeps only those, even where all would fit, since it is much larger than the screen.
[[nodiscard]] bool prefers_trails_in_view(const World& world, const EngineOptions& options);

/// The least memory for KeepTrails::view. The patches are in the host's, so they count only if the cells are too.
[[nodiscard]] Footprint footprint_in_view(const EngineOptions& options, const EngineMemory& memory,
                                          Index most_trails = EngineRegistry::usual_trails_in_view);

} // namespace chromalife
