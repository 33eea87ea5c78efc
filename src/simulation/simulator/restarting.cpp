// The ways in which a Simulator starts over.

#include "core/programs/program.hpp"
#include "core/world/support.hpp"
#include "core/world/symmetry.hpp"
#include "simulation/scene/first_cells.hpp"
#include "simulation/simulator/simulator.hpp"

#include <chromalife/error.hpp>

#include <utility>

namespace chromalife {

/// Another size or scale keeps the start if it can. Any other reason to start over is another soup.
void Simulator::restart_with(Settings next) {
    const bool is_resized = next.world.size != world().size;
    const bool keeps_start = (is_resized || next.world.scale != world().scale) && can_resize_start();
    if (is_resized) {
        next.view.zoom.reset();
        next.view.center.reset();
    }
    ResolvedScene scene = resolve(restated(keeps_start ? origin_->request : Request{}, next));
    // What was drawn before the world ran is part of its start.
    std::vector<Keyframe> drawing = now().at(0).log.keyframes();
    std::erase_if(drawing, [](const Keyframe& one) { return one.edit.empty(); });
    const auto fits = [&](const Keyframe& one) { return one.edit.why_not_in(scene.settings.world).empty(); };
    if (keeps_start && next.world.scale == world().scale && std::ranges::all_of(drawing, fits)) {
        scene.timeline.upcoming.insert(scene.timeline.upcoming.begin(), drawing.begin(), drawing.end());
    }
    restart(scene);
}

void Simulator::new_soup() {
    new_soup(world().rules);
}

void Simulator::new_soup(const PerChannel<Rule>& rules) {
    Settings next = settings();
    next.world.parameters = rules == world().rules ? world().parameters : Parameters();
    next.world.rules = rules;
    next.world.seed = draw_seed();
    next.world.soup = reseeded_soup(next.world);
    // A picture's density would fill the world, and no density would leave it empty.
    if (!origin_->request.start.image.empty() || next.world.soup.density == 0) {
        next.world.soup = {};
    }
    // A program that has been edited since the last soup may want another kind.
    const auto own_soup = [](const Rule& rule) {
        World blank;
        if (rule.is_program()) {
            take_programs_soup(blank, *rule.as<RuleProgram>(), true, true);
        }
        return blank.soup;
    };
    if (rules[0].is_program() &&
        (world().soup.density == 0 || own_soup(rules[0]) != own_soup(scene().timeline.first.rules[0]))) {
        take_programs_soup(next.world, *rules[0].as<RuleProgram>(), true, true);
    }
    restart({}, next);
}

void Simulator::back_to_start() {
    Timeline own = origin_->scene.timeline;
    if (scene_.timeline.past.users_changes() > 0) {
        own.upcoming.clear();
        own.script.world_glides.clear();
        own.script.pulses.clear();
    }
    const bool plays_again = !own.upcoming.empty() || !own.script.pulses.empty();
    ResolvedScene scene =
        resolve(restated(origin_->request, plays_again ? Settings{origin_->scene.settings.world, view()} : settings()));
    scene.timeline.upcoming = std::move(own.upcoming);
    scene.timeline.script = std::move(own.script);
    restart(scene);
}

void Simulator::restart(const ResolvedScene& scene) {
    signals_.changing.send(Effect::restart);
    constexpr Index most_cells_beside = Index{4096} * 4096;
    start_over(scene, signals_.heir && (world().is_unbounded() || world().size.cells() <= most_cells_beside));
    signals_.changed.send({.generation = generation(), .effect = Effect::restart});
}

void Simulator::start_over(const ResolvedScene& scene, bool has_heir) {
    // In the same engine where possible, since a second huge world may not fit beside this one. An image or a
    // checkpoint may yet prove damaged, which must not cost the present cells. On the plane, the engine that suits
    // one pattern may not even hold another.
    const World& next_world = scene.settings.world;
    const bool is_other_pattern = next_world.is_unbounded() && !scene.patterns.empty() && scene.start != scene_.start &&
                                  scene.start != io::Start::empty();
    if (can_keep_engine(next_world) && !scene.checkpoint && !scene.image && !is_other_pattern && !has_heir) {
        engine_->restart(world_to_sow(scene));
        notices_.clear();
        machine_notices_ = 0;
        begin(scene);
    } else {
        Simulator next(scene, options_for(next_world), *backends_);
        next.preset_ = preset_;
        next.tables_ = tables_;
        replace_with(std::move(next), has_heir);
    }
}

void Simulator::open(Request request) {
    if (std::error_code ignored; request.tables.rule_path.empty() && is_directory(tables_.rule_path, ignored)) {
        request.tables.rule_path = tables_.rule_path;
    }
    const ResolvedScene scene = resolve(request);
    Simulator next(scene, options_for(scene.settings.world), *backends_);
    signals_.changing.send(Effect::restart);
    replace_with(std::move(next), signals_.heir != nullptr);
    signals_.changed.send({.generation = generation(), .effect = Effect::restart, .cause = Change::Cause::other_scene});
}

EngineOptions Simulator::options_for(const World& other) const {
    EngineOptions options = wanted_options_;
    if ((options.kind == EngineKind::hashlife && !suits(other, Way::hashlife)) ||
        (options.kind == EngineKind::textbook && other.is_unbounded()) ||
        (options.kind == EngineKind::gpu && !backends_->can_run(options.kind, other))) {
        options.kind = EngineKind::automatic;
    }
    return options;
}

void Simulator::replace_with(Simulator next, bool has_heir) {
    next.signals_ = std::exchange(signals_, {});
    Simulator left = std::exchange(*this, std::move(next));
    if (has_heir) {
        signals_.heir(std::move(left));
    }
}

} // namespace chromalife
