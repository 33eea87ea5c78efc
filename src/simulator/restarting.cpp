// The ways in which a Simulator starts over.

#include "engine/plane/plane_engine.hpp"
#include "scene/first_cells.hpp"
#include "simulator/simulator.hpp"
#include "world/symmetry.hpp"

#include <chromalife/error.hpp>

#include <limits>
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
    restart(keeps_start ? origin_.request : Request{}, next);
}

void Simulator::new_soup() {
    new_soup(world().rules);
}

void Simulator::new_soup(const PerChannel<Rule>& rules) {
    Settings next = settings();
    next.world.rules = rules;
    next.world.seed = draw_seed();
    next.world.soup = reseeded_soup(next.world);
    // A picture's density would fill the world, and no density would leave it empty.
    if (!origin_.request.start.image.empty() || next.world.soup.density == 0) {
        next.world.soup = {};
    }
    restart({}, next);
}

void Simulator::back_to_start() {
    const Origin origin = origin_;
    restart(origin.request,
            origin.keyframes.empty() && origin.script.pulses.empty() ? settings() : Settings{origin.world, view()});
    origin_.keyframes = scene_.timeline.upcoming = origin.keyframes;
    origin_.script = scene_.timeline.script = origin.script;
    time_ = -std::numeric_limits<double>::infinity();
    apply_due_keyframes();
}

void Simulator::restart(Request request, const Settings& settings) {
    if (request.file == "-") {
        throw InputError("this world came from standard input, which cannot be read again");
    }
    request.stencils = io::sources_of(settings.world.stencils);
    request.hold = 0;
    request.settings.clear();
    for (const SettingValue& value : describe(settings)) {
        request.settings.push_back(as_stated(value, settings));
    }
    const ResolvedScene scene = resolve(request);

    // In the same engine where possible, since a second huge world may not fit beside this one. An image or a
    // checkpoint may yet prove damaged, which must not cost the present cells.
    if (can_keep_engine(settings.world) && !scene.checkpoint && !scene.image) {
        signals_.restarting.send(Restart::in_same_engine);
        engine_->restart(world_to_sow(scene));
        notices_.clear();
        machine_notices_ = 0;
        begin(scene);
        announce_restart(Change::Cause::user);
    } else {
        Simulator next(scene, options_for(settings.world), *context_);
        next.preset_ = preset_;
        next.tables_ = tables_;
        replace_with(std::move(next), Change::Cause::user);
    }
}

Simulator Simulator::open(Request request) {
    if (std::error_code ignored; request.tables.rule_path.empty() && is_directory(tables_.rule_path, ignored)) {
        request.tables.rule_path = tables_.rule_path;
    }
    const ResolvedScene scene = resolve(request);
    return replace_with(Simulator(scene, options_for(scene.settings.world), *context_), Change::Cause::other_scene);
}

EngineOptions Simulator::options_for(const World& other) const {
    EngineOptions options = wanted_options_;
    if ((options.kind == EngineKind::hashlife && !plane::why_not_hashlife(other).empty()) ||
        (options.kind == EngineKind::textbook && other.is_unbounded())) {
        options.kind = EngineKind::automatic;
    }
    return options;
}

Simulator Simulator::replace_with(Simulator next, Change::Cause cause) {
    signals_.restarting.send(Restart::in_new_engine);
    next.signals_ = std::exchange(signals_, {});
    Simulator previous = std::exchange(*this, std::move(next));
    announce_restart(cause);
    return previous;
}

void Simulator::announce_restart(Change::Cause cause) const {
    signals_.changed.send({.generation = generation(), .effect = Effect::restart, .cause = cause});
}

void Simulator::restore(const Origin& origin) {
    origin_ = origin;
    scene_.settings.world.seed = origin.world.seed;
    scene_.settings.world.soup = origin.world.soup;
    // Undoing a restart leaps ahead, and takes no settings with it.
    std::erase_if(scene_.timeline.upcoming, [&](const Keyframe& one) { return one.generation <= generation(); });
    engine_for_editing().change(world());
}

} // namespace chromalife
