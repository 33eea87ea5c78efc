// How a Simulator's settings change while its world runs.
#include "simulation/simulator/simulator.hpp"

#include "core/base/text.hpp"

#include <fmt/format.h>

#include <utility>

namespace chromalife {
namespace {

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

} // namespace chromalife
