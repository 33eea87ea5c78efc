#pragma once

#include "analysis/edge_watch.hpp"
#include "analysis/stability.hpp"

namespace chromalife::cli {

/// What `run` watches for between its strides: cells that repeat, with --until-stable, and a pattern that reaches the
/// edge of a torus that nobody asked for. It only reads the world.
class Lookout {
public:
    /// The run is to make `generations` from `first` on. Throws an InputError if its cells cannot become stable.
    Lookout(const ResolvedScene& scene, bool until_stable, std::int64_t first, std::int64_t generations);

    /// Call it when the simulator is at the run's first generation. The context must outlive it.
    void begin(const Simulator& simulator, gl::LazyContext& context);
    /// How many generations may be made before the next call. It is 0 once the cells have repeated, and may be after an
    /// interrupt.
    [[nodiscard]] std::int64_t free_generations(const Simulator& simulator);

    /// The cycle, in the world's own generations, once the run has come to its first repeat.
    [[nodiscard]] std::optional<analysis::Cycle> stable_cycle() const {
        return stability_ ? stability_->cycle() : std::nullopt;
    }

private:
    [[nodiscard]] std::int64_t generations_clear_of_edge(const Simulator& simulator);

    bool until_stable_;
    std::int64_t generations_;
    std::optional<analysis::EdgeWatch> edge_watch_;
    std::int64_t next_look_at_edge_ = 0;
    std::optional<analysis::StabilityWatch> stability_;
};

} // namespace chromalife::cli
