// Which engine a Simulator's world runs on, and how it moves to another.
#include "simulation/simulator/simulator.hpp"

#include "core/world/forgetting.hpp"
#include "core/world/support.hpp"
#include "engine/registry/engine_choice.hpp"
#include "simulation/scene/first_cells.hpp"
#include "simulation/simulator/backends.hpp"
#include "simulation/simulator/copy_world.hpp"
#include "simulation/simulator/options.hpp"

#include <fmt/format.h>

#include <utility>

namespace chromalife {
namespace {

void tell_of_lost_states(Engine& before, Engine& after, std::vector<std::string>& notices) {
    if (before.world().rules == after.world().rules) {
        return;
    }
    const Population had = before.population();
    const Population has = after.population();
    if (const auto channel = std::ranges::mismatch(had, has).in1 - had.begin(); channel < channel_count) {
        notices.push_back(fmt::format(
            "at generation {}, {} {} cells were in states that rule {} lacks, and are dead now", before.generation(),
            had[channel] - has[channel], channel_names[channel], to_string(after.world().rules[channel])));
    }
}

} // namespace

std::unique_ptr<Engine> Simulator::make_engine_for(const World& world, const EngineOptions& options) const {
    return backends_->make_world ? backends_->make_world(world, options, *backends_)
                                 : backends_->make_engine(world, options);
}

void Simulator::take_engine_of(std::optional<Simulator>& spare, const World& world) {
    std::optional<Simulator> other = std::exchange(spare, std::nullopt);
    const auto is_the_same = [&](const EngineOption& option) {
        return option.print(options_) == option.print(other->options_);
    };
    if (other && !world.is_unbounded() && other->engine_->kept_trails() == KeepTrails::all &&
        other->engine_->can_become(world) && std::ranges::all_of(engine_option_table(), is_the_same)) {
        engine_ = std::move(other->engine_);
        renderers_ = std::move(other->renderers_);
        engine_->foresee_look(0);
        engine_->restart(world);
    }
}

EngineOptions Simulator::engine_options() const {
    EngineOptions options = options_;
    options.kind = engine_->method().kind.value_or(options.kind);
    return options;
}

std::string Simulator::device_name() const {
    return backends_->processor(engine_options().kind).name;
}

bool Simulator::on_software_renderer() const {
    return runs_on_device(engine_options().kind) && backends_->processor(engine_options().kind).is_software;
}

std::vector<EngineKind> Simulator::engines_to_offer() const {
    std::vector kinds{EngineKind::gpu, EngineKind::cpu, EngineKind::hashlife};
    if (!suits(world(), Way::hashlife)) {
        kinds.pop_back();
    } else if (!backends_->can_run(EngineKind::gpu, world())) {
        kinds.erase(kinds.begin());
    }
    return kinds;
}

void Simulator::use_engine(EngineKind kind) {
    if (kind != engine_options().kind) {
        EngineOptions wanted = wanted_options_;
        wanted.kind = kind;
        move_to_new_engine(world(), wanted);
    }
}

void Simulator::move_to_new_engine(const World& world, const EngineOptions& wanted) {
    std::vector<std::string> told_at_start;
    EngineOptions options = choose_engine(wanted, world, engine_->method().jumps(), *backends_, told_at_start);
    // Only the same world can take over the history that its trails are rebuilt from.
    if (!keeps_view_by_choice_ || world != this->world()) {
        options.screen_pixels.reset();
    }
    std::unique_ptr<Engine> next = make_engine_for(without_soup(world), options);
    {
        const Proof proof = for_passing_on();
        copy_world(*engine_, *next);
        tell_of_lost_states(*engine_, *next, notices_);
    }
    next->change(world);
    inherited_guesses_ = world.has_trails() ? std::max(inherited_guesses_, engine_->inexact_trails_now()) : 0;
    take_engine(std::move(next), options);
    wanted_options_ = wanted;
}

void Simulator::take_engine(std::unique_ptr<Engine> next, const EngineOptions& options) {
    earlier_inexact_trails_ = inexact_trails();
    renderers_.clear();
    engine_ = std::move(next);
    keeps_view_by_choice_ =
        engine_->kept_trails() == KeepTrails::view && prefers_trails_in_view(engine_->world(), options);
    options_ = options;
}

bool Simulator::can_keep_engine(const World& next) const {
    if (!engine_->can_become(next) || !backends_->why_not(options_.kind, next).empty()) {
        return false;
    }
    // Nobody asked for guessed trails, so a world that would come to have some stores them all from then on.
    const bool needs_all = keeps_view_by_choice_ && (!rebuilds_trails_well(next) || next.edges != world().edges);
    return !needs_all || !backends_->has_room_for_all_trails(next, options_);
}

} // namespace chromalife
