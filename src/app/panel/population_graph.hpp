#pragma once

#include "core/settings/palette.hpp"
#include "engine/engine.hpp"

#include <deque>

namespace chromalife::viewer {

/// The recent populations. It takes a count only when the engine has one ready.
class PopulationGraph {
public:
    /// True if there is a new sample.
    bool update(Engine& engine);
    /// Whether the last sample is of the world as it is now.
    [[nodiscard]] bool is_current(const Engine& engine) const {
        return &engine == engine_ && sampled_revision_ == engine.revision();
    }

    /// Inside an ImGui window: the numbers, each in its ink, and the curves beside them.
    void draw(const Palette& palette) const;

private:
    std::deque<Census> samples_;
    const Engine* engine_ = nullptr;
    /// The revisions at which the last count and the one under way were asked for.
    std::int64_t sampled_revision_ = -1;
    std::optional<std::int64_t> asked_revision_;
};

} // namespace chromalife::viewer
