#include "simulation/simulator/simulator.hpp"

#include "core/world/forgetting.hpp"
#include "engine/registry/engine_choice.hpp"
#include "simulation/scene/first_cells.hpp"
#include "simulation/simulator/backends.hpp"
#include "simulation/simulator/copy_world.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <limits>
#include <utility>

namespace chromalife {
namespace {

/// Whether the first cells were built, and are not a soup or a picture. Built patterns of any size are mostly empty.
bool looks_orderly(const ResolvedScene& scene) {
    return scene.checkpoint ||
           (!scene.patterns.empty() && std::ranges::all_of(scene.patterns, [](const PlacedPattern& one) {
               const Size size = one.pattern.occupied.size;
               const auto population = static_cast<double>(one.pattern.population);
               return population < 10'000 ||
                      10 * population < static_cast<double>(size.width) * static_cast<double>(size.height);
           }));
}

/// `engine` has the scene's first cells.
Origin origin_of(const ResolvedScene& resolved, const Scene& scene, Engine& engine) {
    // A start names no more files than it must, so going back to it survives a file that has changed since.
    const bool is_resumed =
        resolved.checkpoint && !(scene.start && scene.start->stored_cells && scene.timeline.past.empty());
    const Request own{.start = scene.start.value_or(io::Start{}),
                      .skip = std::max<std::int64_t>(0, scene.timeline.script.time_zero - engine.generation())};
    const Request& source = scene.start && !is_resumed ? own : resolved.request;
    Origin origin{.request = scene.timeline.past.edits() > 0 ? own : source,
                  .source = source,
                  .file_times = file_times_of(source),
                  .generation = engine.generation(),
                  .scene = scene};
    for (const PlacedPattern& placed :
         resolved.is_for_study ? std::span(resolved.patterns) : std::span<const PlacedPattern>()) {
        const Box cells = placed.lies_as_its_tree ? subject_of(engine) : moved(placed.pattern.occupied, placed.corner);
        origin.studied_pattern = box_around(origin.studied_pattern, cells);
    }
    return origin;
}

ResolvedScene scene_of_soup(const Settings& settings) {
    ResolvedScene scene;
    scene.settings = settings;
    scene.start.emplace();
    scene.timeline.first = settings.world;
    return scene;
}

} // namespace

Simulator::Simulator(const ResolvedScene& scene, const EngineOptions& options, Backends& backends,
                     std::optional<Simulator>* spare)
    : backends_(&backends), wanted_options_(options), preset_(scene.request.preset), tables_(scene.request.tables) {
    options_ = choose_engine(options, scene.settings.world, looks_orderly(scene), backends, notices_);
    const bool has_videos = scene.settings.world.stencils.has_videos();
    if (scene.checkpoint || scene.image || has_videos) { // No cells tell of the trails that these bring.
        options_.screen_pixels.reset();
    }
    if (spare != nullptr) {
        take_engine_of(*spare, world_to_sow(scene));
    }
    if (!engine_) {
        engine_ = make_engine_for(world_to_sow(scene), options_);
    }
    if (has_videos && engine_->kept_trails() == KeepTrails::view) {
        throw InputError("a video needs all trails kept, or its frames would have to be; give --keep-trails all, and "
                         "perhaps a smaller --size");
    }
    if (!options_.keep_trails && !engine_->world().is_unbounded() && engine_->kept_trails() == KeepTrails::view) {
        keeps_view_by_choice_ = prefers_trails_in_view(engine_->world(), options_);
        notices_.emplace_back(
            keeps_view_by_choice_
                ? "this world is much larger than the screen, so only the trails in view are kept (--keep-trails view)"
                : "not all trails fit in memory, so only those in view are kept (--keep-trails view)");
    }
    machine_notices_ = notices_.size();
    if (engine_->kept_trails() == KeepTrails::view && !generations_to_forget(engine_->world())) {
        notices_.push_back(
            fmt::format("these trails never forget, so in a long run any that are not in view throughout {}",
                        accepts_guesses() ? "become guesses" : "cannot be written"));
    }
    begin(scene);
    notices_.insert(notices_.end(), scene.notices.begin(), scene.notices.end());
    for (const PlacedPattern& placed : scene.patterns) {
        if (!placed.pattern.warning.empty()) {
            notices_.push_back(placed.pattern.warning);
        }
    }
}

Simulator::Simulator(const Settings& settings, const EngineOptions& options, Backends& backends)
    : Simulator(scene_of_soup(settings), options, backends) {}

Simulator::Simulator(Backends& backends) : backends_(&backends) {}

Simulator Simulator::twin() const {
    Simulator twin(*backends_);
    twin.wanted_options_ = twin.options_ = engine_options();
    twin.wanted_options_.rival = twin.options_.rival = std::nullopt;
    twin.preset_ = preset_;
    twin.catch_up_with(*this);
    return twin;
}

void Simulator::catch_up_with(const Simulator& original) {
    // Only an engine with all of its cells in a box has every one of them replaced.
    if (!engine_ || original.world().is_unbounded() || !engine_->can_become(original.world())) {
        renderers_.clear();
        engine_.reset();
        options_.kind = original.engine_options().kind;
        engine_ = make_engine_for(without_soup(original.world()), options_);
    }
    engine_->change(original.world());
    const Proof proof = original.for_passing_on();
    copy_world(original.engine(), *engine_);
    scene_ = original.scene_;
    origin_ = original.origin_;
    goal_ = original.goal_;
    path_ = original.path_;
    time_ = original.time_;
    influence_ = original.influence_;
}

Simulator::Simulator(Simulator&&) noexcept = default;
Simulator& Simulator::operator=(Simulator&&) noexcept = default;
Simulator::~Simulator() = default;

void Simulator::begin(const ResolvedScene& scene) {
    const io::TrailGaps gaps = [&] {
        const Proof proof = for_passing_on();
        return write_first_cells(scene, *engine_, notices_, options_.progress);
    }();
    inherited_guesses_ = gaps.guesses;
    has_resumed_whole_ = scene.checkpoint && !gaps.any();
    sources_ = scene.sources;
    is_torus_of_arrays_ = scene.is_torus_of_arrays;
    earlier_inexact_trails_ += inherited_guesses_;
    scene_ = {scene.settings, scene.start, scene.timeline};
    scene_.timeline.past = scene.start ? scene.timeline.past : Log();
    HistoryPoint journals_end{.log = scene_.timeline.past, .generation = scene.replay_end};
    for (std::size_t count = 0; count < scene.bygone_keyframes; ++count) {
        journals_end.log.push_back(std::move(scene_.timeline.upcoming.front()));
        scene_.timeline.upcoming.pop_front();
    }
    origin_ = std::make_shared<const Origin>(origin_of(scene, scene_, *engine_));
    foreseen_look_ = 0;
    video_frames_ = {};
    influence_ = Influence::none;
    drew_seed_ = scene.drew_seed;
    states_fit_ = scene.states_fit;
    goal_.reset();
    path_.clear();
    replay_to(scene.replay_end);
    if (scene.bygone_keyframes > 0) {
        journals_end.origin = origin_;
        follow_path_to(journals_end);
    }
    time_ = -std::numeric_limits<double>::infinity();
    apply_due_keyframes();
}

Engine& Simulator::engine_for_editing() {
    scene_.start.reset();
    return *engine_;
}

bool Simulator::accepts_guesses() const {
    return wanted_options_.keep_trails == KeepTrails::view || wanted_options_.kind == EngineKind::hashlife;
}

Proof Simulator::without_guesses(Proof::Failure failure) const {
    return {*engine_, accepts_guesses() ? Proof::Failure::guess : failure};
}

Proof Simulator::for_passing_on() const {
    return without_guesses(wanted_options_.screen_pixels ? Proof::Failure::guess : Proof::Failure::refuse);
}

std::string inexact_trails_notice(std::int64_t count) {
    return fmt::format(
        "{} trails could not be proved exact from the generations that --keep-trails view remembers, and "
        "are guesses; the cells are exact, and so is every trail of a run with --keep-trails all from its start",
        count);
}

} // namespace chromalife
