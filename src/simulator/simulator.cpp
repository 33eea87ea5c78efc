#include "simulator/simulator.hpp"

#include "engine/cpu/cpu_engine.hpp"
#include "engine/plane/plane_engine.hpp"
#include "platform/machine.hpp"
#include "render/painter.hpp"
#include "scene/first_cells.hpp"
#include "simulator/copy_world.hpp"
#include "simulator/engine_choice.hpp"
#include "simulator/engines.hpp"
#include "simulator/options.hpp"
#include "world/forgetting.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <limits>
#include <utility>

namespace chromalife {
namespace {

std::unique_ptr<Engine> make_engine_in(gl::LazyContext& context, const World& world, const EngineOptions& options) {
    if (options.maker) {
        return options.maker(world, options, context);
    }
    return make_engine(world, options, runs_on_device(options.kind) ? context.device() : nullptr);
}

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

Simulator::Simulator(const ResolvedScene& scene, const EngineOptions& options, gl::LazyContext& context,
                     std::optional<Simulator>* spare)
    : context_(&context), wanted_options_(options), preset_(scene.request.preset), tables_(scene.request.tables) {
    options_ = choose_engine(options, scene.settings.world, looks_orderly(scene), context, notices_);
    if (scene.checkpoint || scene.image) { // No cells tell of the trails that these bring.
        options_.screen_pixels.reset();
    }
    if (spare != nullptr) {
        take_engine_of(*spare, world_to_sow(scene));
    }
    if (!engine_) {
        engine_ = make_engine_in(context, world_to_sow(scene), options_);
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

void Simulator::take_engine_of(std::optional<Simulator>& spare, const World& world) {
    std::optional<Simulator> other = std::exchange(spare, std::nullopt);
    const auto is_the_same = [&](const EngineOption& option) {
        return option.print(options_) == option.print(other->options_);
    };
    if (other && !world.is_unbounded() && other->engine_->kept_trails() == KeepTrails::all &&
        other->engine_->can_become(world) && std::ranges::all_of(engine_option_table(), is_the_same)) {
        engine_ = std::move(other->engine_);
        painters_ = std::move(other->painters_);
        engine_->foresee_look(0);
        engine_->restart(world);
    }
}

Simulator::Simulator(const Settings& settings, const EngineOptions& options, gl::LazyContext& context)
    : Simulator(scene_of_soup(settings), options, context) {}

Simulator::Simulator(gl::LazyContext& context) : context_(&context) {}

Simulator Simulator::twin() const {
    Simulator twin(*context_);
    twin.wanted_options_ = twin.options_ = engine_options();
    twin.wanted_options_.rival = twin.options_.rival = std::nullopt;
    twin.preset_ = preset_;
    twin.catch_up_with(*this);
    return twin;
}

void Simulator::catch_up_with(const Simulator& original) {
    // Only an engine with all of its cells in a box has every one of them replaced.
    if (!engine_ || original.world().is_unbounded() || !engine_->can_become(original.world())) {
        painters_.clear();
        engine_.reset();
        options_.kind = original.engine_options().kind;
        engine_ = make_engine_in(*context_, without_soup(original.world()), options_);
    }
    engine_->change(original.world());
    const Proof proof = original.for_passing_on();
    copy_world(original.engine(), *engine_);
    scene_ = original.scene_;
    time_ = original.time_;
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
    // The start names no more files than it must, so going back to it survives a file that has changed since.
    const bool starts_by_itself = scene.start && !scene.checkpoint;
    const Script& script = scene.timeline.script;
    origin_ = {starts_by_itself ? Request{.start = *scene.start, .skip = script.time_zero} : scene.request, world(),
               scene.timeline.upcoming, script};
    foreseen_look_ = 0;
    forgotten_keyframes_ = 0;
    studied_pattern_ = {};
    for (const PlacedPattern& placed :
         scene.is_for_study ? std::span(scene.patterns) : std::span<const PlacedPattern>()) {
        const Box cells = placed.lies_as_its_tree ? subject() : moved(placed.pattern.occupied, placed.corner);
        studied_pattern_ = box_around(studied_pattern_, cells);
    }
    drew_seed_ = scene.drew_seed;
    states_fit_ = scene.states_fit;
    replay_end_ = scene.replay_end > generation() ? std::optional(scene.replay_end) : std::nullopt;
    time_ = -std::numeric_limits<double>::infinity();
    apply_due_keyframes();
}

void Simulator::intervene() {
    scene_.start.reset();
    ++interventions_;
}

Engine& Simulator::engine_for_editing() {
    intervene();
    return *engine_;
}

EngineOptions Simulator::engine_options() const {
    EngineOptions options = options_;
    options.kind = engine_->method().kind.value_or(options.kind);
    return options;
}

std::string Simulator::device_name() const {
    const EngineKind kind = engine_options().kind;
    if (runs_on_device(kind)) {
        return context_->device()->name;
    }
    return kind == EngineKind::cpu ? cpu::device_name() : platform::processor_name();
}

bool Simulator::on_software_renderer() const {
    return runs_on_device(engine_options().kind) && context_->device()->is_software;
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
    if (!plane::why_not_hashlife(world()).empty()) {
        kinds.pop_back();
    } else if (!context_->has_compute()) {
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

void Simulator::move_to_new_engine(const World& world, const EngineOptions& wanted, bool takes_cells) {
    std::vector<std::string> told_at_start;
    EngineOptions options = choose_engine(wanted, world, engine_->method().jumps(), *context_, told_at_start);
    // Only the same world can take over the history that its trails are rebuilt from.
    if (!keeps_view_by_choice_ || world != this->world()) {
        options.screen_pixels.reset();
    }
    std::unique_ptr<Engine> next = make_engine_in(*context_, without_soup(world), options);
    if (takes_cells) {
        const Proof proof = for_passing_on();
        copy_world(*engine_, *next);
        tell_of_lost_states(*engine_, *next, notices_);
    }
    next->change(world);
    earlier_inexact_trails_ = inexact_trails();
    inherited_guesses_ = world.has_trails() ? std::max(inherited_guesses_, engine_->inexact_trails_now()) : 0;
    painters_.clear();
    engine_ = std::move(next);
    keeps_view_by_choice_ = engine_->kept_trails() == KeepTrails::view && prefers_trails_in_view(world, options);
    wanted_options_ = wanted;
    options_ = options;
}

bool Simulator::can_keep_engine(const World& next) const {
    if (!engine_->can_become(next)) {
        return false;
    }
    // Nobody asked for guessed trails, so a world that would come to have some stores them all from then on.
    const bool needs_all = keeps_view_by_choice_ && (!rebuilds_trails_well(next) || next.edges != world().edges);
    return !needs_all || !has_room_for_all_trails(next, options_, context_->device());
}

StatedSetting Simulator::with_table(std::string_view key, std::string_view text) const {
    StatedSetting value{std::string(key), std::string(text), std::string(key)};
    for (const Rule& rule : world().rules) {
        if (rule.tree && trimmed(text.substr(0, text.find(':'))) == to_string(rule) && !value.table) {
            value.table = rule.tree;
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
    for (const SettingValue& value : made.values) {
        // No scene can tell of a glide that was cut short.
        if (cause == Change::Cause::user && value.setting->effect != Effect::view &&
            scene_.timeline.script.release(*value.setting, generation())) {
            intervene();
        }
    }
    if (made.effect != Effect::view && cause != Change::Cause::script) {
        remember(keyframe_between(world(), next.world, generation()));
    }
    scene_.settings = next;
    if (cause == Change::Cause::user && made.effect != Effect::view) {
        origin_.keyframes.clear();
        origin_.script.world_glides.clear();
        origin_.script.pulses.clear();
    }
    if (cause == Change::Cause::user && made.renews_rules()) {
        replay_end_.reset();
    }
    signals_.changed.send(made);
}

void Simulator::remember(Keyframe keyframe) {
    // More than any scene can hold. A controller that is never still would otherwise fill the memory.
    constexpr std::size_t most_keyframes = 30'000;
    std::vector<Keyframe>& past = scene_.timeline.past;
    if (past.size() >= most_keyframes && scene_.timeline.upcoming.empty()) {
        const std::size_t half = past.size() / 2;
        past.erase(past.begin(), past.begin() + static_cast<std::ptrdiff_t>(half));
        forgotten_keyframes_ += half;
        scene_.start.reset();
    }
    past.push_back(std::move(keyframe));
}

std::string inexact_trails_notice(std::int64_t count) {
    return fmt::format(
        "{} trails could not be proved exact from the generations that --keep-trails view remembers, and "
        "are guesses; the cells are exact, and so is every trail of a run with --keep-trails all from its start",
        count);
}

} // namespace chromalife
