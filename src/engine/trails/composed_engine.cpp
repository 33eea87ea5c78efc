#include "engine/trails/composed_engine.hpp"

namespace chromalife::in_view {

ComposedEngine::ComposedEngine(const World& world, std::unique_ptr<Engine> cells, const StoreMaker& make_store)
    : Engine(world), cells_(std::move(cells)), trails_(make_store({*this, *cells_, [this] { revise(); }})) {
    offers_.trails = trails_.get();
    if (world.is_unbounded()) {
        offers_.unbounded = this;
    }
}

bool ComposedEngine::can_become(const World& world) const {
    return Engine::can_become(world) && cells_->can_become(without_trails(world)) && trails_->can_serve(world);
}

void ComposedEngine::pass_on_world() {
    cells_->change(without_trails(world()));
    trails_->hear_of_world();
}

void ComposedEngine::advance(std::int64_t generations) {
    pass_on_world();
    while (generations > 0) {
        const std::int64_t run = trails_->begin_run(generations);
        try {
            cells_->advance(run);
        } catch (...) {
            trails_->abandon_run();
            throw;
        }
        count_generations(run);
        trails_->end_run(run);
        generations -= run;
    }
}

void ComposedEngine::set_generation(std::int64_t generation) {
    pass_on_world();
    Engine::set_generation(generation);
    cells_->set_generation(generation);
    trails_->hear_of_generation();
}

void ComposedEngine::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    trails_->hear_of_cells(channel, box, states);
    cells_->write_cells(channel, box, states);
}

void ComposedEngine::sow() {
    cells_->restart(without_trails(world()));
    trails_->hear_of_start(nullptr);
}

void ComposedEngine::go_to(const Moment& moment) {
    if (kept_trails() == KeepTrails::all) {
        require_known_trails(moment);
    }
    pass_on_world();
    cells_->unbounded()->go_to(moment);
    Engine::set_generation(moment.generation);
    revise();
    trails_->hear_of_start(&moment);
}

} // namespace chromalife::in_view
