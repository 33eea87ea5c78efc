#include "engine/trails/rerun.hpp"

#include "core/world/forgetting.hpp"

namespace chromalife::in_view {

void Rerun::rebuild(const Past& past, std::int64_t end) {
    // With a batch to spare, since the last attempt costs several times as much.
    const std::int64_t window = generations_to_forget(past.world).value_or(max_generation) + max_batch;
    if (end - past.generation > 3 * window / 2) {
        std::unique_ptr<Part> at_start = part_->clone();
        rebuild_from(past, end - window, end);
        if (std::ranges::all_of(patches_, &Patch::is_exact)) {
            return;
        }
        part_ = std::move(at_start);
    }
    rebuild_from(past, past.generation, end);
}

void Rerun::rebuild_from(const Past& past, std::int64_t first, std::int64_t end) {
    auto event = past.events.begin();
    for (; event != past.events.end() && (*event)->generation < first; ++event) {
        run_until((*event)->generation, false);
        apply(**event, false);
    }
    run_until(first, false);
    for (Patch& patch : patches_) {
        part_->start(patch, past.starts_placed && first == past.generation);
    }
    follow({event, past.events.end()}, end);
}

void Rerun::follow(std::span<const std::shared_ptr<const Event>> events, std::int64_t end) {
    for (const std::shared_ptr<const Event>& event : events) {
        run_until(event->generation, true);
        apply(*event, true);
    }
    run_until(end, true);
}

void Rerun::apply(const Event& event, bool folds) {
    if (const auto* const world = std::get_if<World>(&event.what)) {
        part_->change(*world);
    } else if (const auto* const cells = std::get_if<CellsWritten>(&event.what)) {
        part_->write_cells(cells->channel, cells->box, cells->states);
    } else {
        const auto& [channel, box, trails] = std::get<TrailsWritten>(event.what);
        for (Patch& patch : patches_) {
            if (folds && patch.channel() == channel) {
                patch.write(box, trails);
            }
        }
    }
}

} // namespace chromalife::in_view
