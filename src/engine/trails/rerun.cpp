#include "engine/trails/rerun.hpp"

#include "core/world/forgetting.hpp"

namespace chromalife::in_view {

void Rerun::rebuild(const Past& past, std::int64_t end) {
    // With a batch to spare, since the last attempt costs several times as much.
    const std::int64_t window = generations_to_forget(past.world).value_or(max_generation) + max_batch;
    if (end - past.generation > 3 * window / 2) {
        const cpu::Part at_start = part_;
        rebuild_from(past, end - window, end);
        if (std::ranges::all_of(patches_, &Patch::is_exact)) {
            return;
        }
        part_ = at_start;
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
        std::vector<cpu::Word> cells(patch.plane_words());
        part_.copy_live_cells(patch.box(), cells.data());
        if (past.starts_placed && first == past.generation) {
            patch.start_placed(cells.data(), past.world.v1);
        } else {
            patch.start_unknown(cells.data());
        }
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
        part_.change(*world);
    } else if (const auto* const cells = std::get_if<CellsWritten>(&event.what)) {
        if (cells->channel == part_.channel()) {
            part_.write_cells(cells->box, cells->states);
        }
    } else if (const auto& trails = std::get<TrailsWritten>(event.what); folds && trails.channel == part_.channel()) {
        for (Patch& patch : patches_) {
            patch.write(trails.box, trails.trails);
        }
    }
}

void Rerun::run_until(std::int64_t generation, bool folds) {
    while (!folds && part_.generation() < generation && !is_canceled()) {
        part_.step();
    }
    if (!folds || part_.generation() >= generation) {
        return;
    }
    const cpu::TrailRates rates(part_.world());
    const auto slots = static_cast<int>(std::min<std::int64_t>(generation - part_.generation(), max_batch)) + 1;
    // The gap spreads a patch's planes over the cache's sets.
    const Index slot_words =
        std::ranges::max_element(patches_, {}, &Patch::plane_words)->plane_words() + cpu::vector_words;
    const auto ring = std::make_unique_for_overwrite<cpu::Word[]>((patches_.size() * slots + 1) * slot_words);
    const auto plane = [&](std::size_t patch, int slot) { return &ring[(patch * slots + slot) * slot_words]; };

    while (part_.generation() < generation && !is_canceled()) {
        const auto batch = static_cast<int>(std::min<std::int64_t>(generation - part_.generation(), max_batch));
        for (int slot = 0; slot <= batch; ++slot) {
            if (slot > 0) {
                part_.step();
            }
            for (std::size_t patch = 0; patch < patches_.size(); ++patch) {
                part_.copy_live_cells(patches_[patch].box(), plane(patch, slot));
            }
        }
        for (std::size_t patch = 0; patch < patches_.size(); ++patch) {
            std::array<const cpu::Word*, max_batch + 1> planes{};
            for (int slot = 0; slot <= batch; ++slot) {
                planes[slot] = plane(patch, slot);
            }
            patches_[patch].fold(std::span(planes).first(batch + 1), rates);
        }
    }
}

} // namespace chromalife::in_view
