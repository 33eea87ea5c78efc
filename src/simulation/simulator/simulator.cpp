#include "simulation/simulator/simulator.hpp"

#include "core/world/forgetting.hpp"
#include "core/world/support.hpp"
#include "engine/registry/engine_choice.hpp"
#include "simulation/scene/first_cells.hpp"
#include "simulation/simulator/backends.hpp"
#include "simulation/simulator/copy_world.hpp"
#include "simulation/simulator/options.hpp"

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

/// A soup under `rule` in every channel, with those of the settings that suit any number of dimensions.
Request in_other_dimensions(const Settings& settings, const StatedSetting& rule) {
    Request request{.settings = {rule}};
    for (const SettingValue& value : describe(settings)) {
        if (value.setting->dimensions == Dimensions::any) {
            request.settings.push_back(as_stated(value, settings));
        }
    }
    return request;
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

bool Simulator::accepts_guesses() const {
    return wanted_options_.keep_trails == KeepTrails::view || wanted_options_.kind == EngineKind::hashlife;
}

Proof Simulator::without_guesses(Proof::Failure failure) const {
    return {*engine_, accepts_guesses() ? Proof::Failure::guess : failure};
}

Proof Simulator::for_passing_on() const {
    return without_guesses(wanted_options_.screen_pixels ? Proof::Failure::guess : Proof::Failure::refuse);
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

StatedSetting Simulator::with_table(std::string_view key, std::string_view text) const {
    StatedSetting value{std::string(key), std::string(text), std::string(key)};
    for (const Rule& rule : world().rules) {
        if (rule.is_table() && trimmed(text.substr(0, text.find(':'))) == to_string(rule) && !value.table) {
            value.table = rule.table();
        }
    }
    for (const Rule& rule : world().rules) {
        if (rule.is_program() && key.ends_with("rule") && trimmed(text) == to_string(rule)) {
            value.text = text_of(rule);
        }
    }
    tables_.find_table(value);
    return value;
}

void Simulator::set(std::string_view key, std::string_view text) {
    const StatedSetting value = with_table(key, text);
    if (find_setting(key).type.kind == SettingType::Kind::rule &&
        parse_rule_string(value.text, value.table).rule.dimensions() != world().dimensions()) {
        open(in_other_dimensions(settings(), {"rule", value.text, value.place, value.table}));
    } else if (const Settings next = with_value(settings(), key, value.text, value.table); next != settings()) {
        change(next, Change::Cause::user);
    }
}

void Simulator::set_all(std::vector<StatedSetting> values) {
    for (StatedSetting& value : values) {
        value = reading_at(value.place, [&] { return with_table(value.key, value.text); });
    }
    const Settings next = with_values(settings(), values);
    for (const SettingValue& value : differences(settings(), next)) {
        if (value.setting->effect == Effect::restart) {
            throw InputError(fmt::format("'{}' cannot change while a world runs; start another", value.setting->key));
        }
    }
    if (next != settings()) {
        change(next, Change::Cause::user);
    }
}

void Simulator::change(const Settings& next, Change::Cause cause) {
    Change made{.generation = generation(), .values = differences(settings(), next), .cause = cause};
    made.effect = effect_of(made.values);
    if (cause == Change::Cause::user && made.effect != Effect::restart) {
        signals_.changing.send(made.effect);
    }
    switch (made.effect) {
    case Effect::view:
        break;
    case Effect::rate:
    case Effect::rule:
    case Effect::storage:
        // Only the engine knows whether it can run and store the new world as it did the old.
        made.effect = can_keep_engine(next.world) ? std::min(made.effect, Effect::rule) : Effect::storage;
        made.effect == Effect::storage ? move_to_new_engine(next.world, wanted_options_) : engine_->change(next.world);
        break;
    case Effect::restart:
        restart_with(next);
        return;
    }
    const bool is_users =
        cause == Change::Cause::user || (cause == Change::Cause::replay && scene_.timeline.past.back().is_users_change);
    for (const SettingValue& value : made.values) {
        // No scene can tell of a glide that was cut short.
        if (is_users && value.setting->effect != Effect::view && scene_.timeline.script.release(value, generation())) {
            scene_.start.reset();
        }
    }
    const World before = std::exchange(scene_.settings, next).world;
    if (made.effect != Effect::view && (cause == Change::Cause::user || cause == Change::Cause::keyframe)) {
        if (is_users) {
            leave_path();
        }
        Keyframe keyframe = keyframe_between(before, world(), generation());
        keyframe.is_users_change = is_users;
        remember(std::move(keyframe));
    }
    if (cause == Change::Cause::user && made.renews_rules()) {
        replay_end_.reset();
    }
    signals_.changed.send(made);
}

void Simulator::remember(Keyframe keyframe) {
    // More than any scene can hold. A controller that is never still would otherwise fill the memory.
    constexpr std::size_t most_changes = 30'000;
    scene_.timeline.past.push_back(std::move(keyframe));
    if (scene_.timeline.past.changes() > most_changes && scene_.timeline.upcoming.empty()) {
        forget_past();
    }
}

std::string inexact_trails_notice(std::int64_t count) {
    return fmt::format(
        "{} trails could not be proved exact from the generations that --keep-trails view remembers, and "
        "are guesses; the cells are exact, and so is every trail of a run with --keep-trails all from its start",
        count);
}

} // namespace chromalife
