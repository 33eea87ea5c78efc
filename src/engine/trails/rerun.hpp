#pragma once

#include "engine/trails/history.hpp"
#include "engine/trails/part.hpp"

#include <atomic>

namespace chromalife::in_view {

/// A part of the world that runs through generations on its own, and folds them into the patches in its box.
class Rerun {
public:
    /// Another thread may set `is_canceled`, after which the patches mean nothing.
    Rerun(std::unique_ptr<Part> part, std::vector<Patch> patches, const std::atomic<bool>& is_canceled)
        : part_(std::move(part)), patches_(std::move(patches)), is_canceled_(&is_canceled) {}

    /// Makes the patches' trails at generation `end` from nothing but a past, at whose start the part is. It folds only
    /// as much of that as they are likely to remember, and all of it if that leaves any inexact.
    void rebuild(const Past& past, std::int64_t end);
    /// Goes on to generation `end`, through some events. The patches are up to date with the part.
    void follow(std::span<const std::shared_ptr<const Event>> events, std::int64_t end);

    [[nodiscard]] std::vector<Patch> release_patches() { return std::move(patches_); }

private:
    /// Folds only the generations after `first`.
    void rebuild_from(const Past& past, std::int64_t first, std::int64_t end);
    void run_until(std::int64_t generation, bool folds) {
        part_->run_until(generation, folds ? patches_ : std::span<Patch>(), *is_canceled_);
    }
    void apply(const Event& event, bool folds);

    std::unique_ptr<Part> part_;
    std::vector<Patch> patches_;
    const std::atomic<bool>* is_canceled_;
};

} // namespace chromalife::in_view
