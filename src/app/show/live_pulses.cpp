#include "app/show/live_pulses.hpp"

#include "core/base/typed.hpp"
#include "core/world/parameters.hpp"
#include "formats/document.hpp"
#include "formats/streams/output_file.hpp"
#include "simulation/simulator/backends.hpp"

#include <fmt/format.h>

#include <utility>

namespace chromalife::viewer {
namespace {

bool moves_parameter(const Pulse& pulse) {
    return pulse.setting->type.kind == SettingType::Kind::parameters;
}

bool has_keyframes(const Timeline& timeline, const Setting& setting) {
    return std::ranges::count(timeline.script.view_tracks, &setting, &Track::setting) > 0 ||
           std::ranges::count(timeline.script.pulses, &setting, &Pulse::setting) > 0 ||
           std::ranges::any_of(timeline.upcoming, [&](const Keyframe& one) { return states(one.values, setting); });
}

Pulse pulse_between(const Setting& setting, Band band, double quiet, double loud) {
    Pulse pulse{&setting, band};
    set_value_at(pulse, &Pulse::quiet, fmt::format("{:.4g}", std::min(quiet, setting.type.range.value().high)));
    set_value_at(pulse, &Pulse::loud, fmt::format("{:.4g}", std::min(loud, setting.type.range.value().high)));
    return pulse;
}

} // namespace

std::string name_of(const Pulse& pulse) {
    return moves_parameter(pulse) && !pulse.loud.world.parameters.empty() ? pulse.loud.world.parameters.begin()->first
                                                                          : std::string(pulse.setting->key);
}

std::string value_at(const Pulse& pulse, Settings Pulse::* end) {
    const std::string text = pulse.setting->type.print(pulse.*end);
    return moves_parameter(pulse) ? text.substr(text.find('=') + 1) : text;
}

void set_value_at(Pulse& pulse, Settings Pulse::* end, const std::string& text) {
    if (moves_parameter(pulse)) {
        (pulse.*end).world.parameters[name_of(pulse)] =
            static_cast<program::Value>(typed::count(text, INT32_MIN, INT32_MAX));
        return;
    }
    ParsedSettings parsed;
    pulse.setting->type.parse(parsed, trimmed(text));
    pulse.*end = {parsed.world, parsed.view};
}

LivePulses::LivePulses(editor::EditSession& session, std::filesystem::path file)
    : simulator_(session.simulator()), messages_(session.messages()), file_(std::move(file)), usual_(usual_pulses()) {
    if (std::error_code ignored; exists(file_, ignored)) {
        io::Input input(file_);
        bindings_ = io::read_scene(io::TextFile(input.name(), input.read_rest(io::max_scene_bytes)), {}).pulses;
    }
    choose();
}

std::vector<Pulse> LivePulses::usual_pulses() const {
    const auto& [world, view] = simulator_.settings();
    const Finish& finish = view.finish;
    const Timeline& timeline = simulator_.scene().timeline;
    const bool has_inks = !view.palette.shows_states && !has_keyframes(timeline, find_setting("palette"));
    std::vector<Pulse> pulses;
    if (finish.bloom > 0) {
        pulses.push_back(pulse_between(find_setting("bloom"), Band::bass, finish.bloom, finish.bloom + 0.8));
    }
    // A picture without a glow may have no finishing pass, and its inks can pulse for nothing. A light ground would
    // burn out.
    if (has_inks && (finish.bloom == 0 || std::ranges::max(view.palette.background) >= 128)) {
        Palette blank = view.palette;
        blank.inks.fill(blank.background);
        pulses.push_back({&find_setting("palette"),
                          Band::bass,
                          {{}, {.palette = glided(view.palette, blank, 0.45)}},
                          {{}, {.palette = view.palette}}});
    } else {
        pulses.push_back(
            pulse_between(find_setting("exposure"), Band::bass, 0.7 * finish.exposure, 1.25 * finish.exposure));
    }
    // Rain would spoil a pattern, and what a program or Lenia has grown.
    if (simulator_.origin().request.start == io::Start{} && simulator_.origin().request.file.empty() &&
        world.soup.density > 0 && !world.has_programs() && !world.has_levels() && world.dimensions() == 2) {
        const auto radius = static_cast<double>(world.radius());
        pulses.push_back(pulse_between(find_setting("rain"), Band::treble, world.rain, world.rain + 30 / radius));
    }
    std::erase_if(pulses, [&](const Pulse& pulse) { return has_keyframes(timeline, *pulse.setting); });
    return pulses;
}

std::vector<Pulse> LivePulses::offers(Frame stage) const {
    Settings settings = simulator_.settings();
    settings.view = with_framing_stated(settings.view, simulator_.subject(), stage);
    std::vector<Pulse> all;
    for (const Setting& setting : setting_table()) {
        if (setting.control.sliders.size() == 1 && io::can_pulse(setting)) {
            const Range range = setting.control.sliders[0].range;
            const double own = parse_number(setting.type.print(settings), 0, setting.type.range.value().high);
            const double times = setting.key == "zoom" ? 1.2 : 2;
            const double loud =
                setting.control.sliders[0].is_logarithmic && own > 0 ? times * own : own + (range.high - range.low) / 2;
            all.push_back(pulse_between(setting, Band::bass, own, loud));
        }
    }
    for (const RuleProgram::Parameter& one : parameters_of(settings.world)) {
        const auto with = [&](auto value) {
            return Settings{{.parameters = {{one.name, static_cast<program::Value>(value)}}}, {}};
        };
        all.push_back(
            {&find_setting("set"), Band::bass, with(one.value_in(settings.world.parameters)), with(one.range.high)});
    }
    std::erase_if(all, [&](const Pulse& pulse) { return !suits(pulse); });
    return all;
}

bool LivePulses::suits(const Pulse& pulse) const try {
    if (pulse.is_of_view()) {
        return pulse.setting->dimensions != Dimensions::three || simulator_.world().dimensions() == 3;
    }
    for (const int level : {0, 255}) {
        check_parameters((level == 0 ? pulse.quiet : pulse.loud).world.parameters, simulator_.world());
        Settings settings = simulator_.settings();
        pulse.apply(settings, level);
        validate(settings.world);
        if (!simulator_.backends().can_run(simulator_.engine_options().kind, settings.world)) {
            return false;
        }
    }
    // Trails that are rebuilt from the cells need rates that hold for longer than a frame.
    return simulator_.engine().kept_trails() == KeepTrails::all;
} catch (const InputError&) {
    return false;
}

void LivePulses::choose() {
    std::vector<Pulse> chosen;
    const auto add = [&](std::span<const Pulse> pulses) {
        for (const Pulse& pulse : pulses) {
            if (!pulse.loudness && std::ranges::count(chosen, name_of(pulse), name_of) == 0 && suits(pulse)) {
                chosen.push_back(pulse);
            }
        }
    };
    add(bindings_);
    add(simulator_.scene().timeline.script.pulses);
    if (chosen.empty()) {
        add(usual_);
        // Nobody has asked for rain on their drawing.
        std::erase_if(chosen,
                      [&](const Pulse& pulse) { return !pulse.is_of_view() && simulator_.now().log.edits() > 0; });
    }
    std::erase_if(chosen, [&](const Pulse& pulse) { return released_.contains(name_of(pulse)); });

    std::string text;
    std::ranges::for_each(chosen, [&](const Pulse& pulse) { text += io::write_pulse(pulse); });
    if (std::exchange(chosen_, text) != text || !simulator_.live_input.pulses) {
        simulator_.live_input.pulses = std::make_shared<const std::vector<Pulse>>(std::move(chosen));
    }
}

void LivePulses::follow(const Change& change) {
    const auto is_palette = [](const SettingValue& value) { return value.setting->key == "palette"; };
    if (change.effect == Effect::restart || change.cause == Change::Cause::going_back) {
        released_.clear();
        usual_ = usual_pulses();
    } else if (std::ranges::any_of(change.values, is_palette) && bindings_.empty() &&
               simulator_.scene().timeline.script.pulses.empty()) {
        usual_ = usual_pulses(); // The new inks pulse as the old ones did.
    } else if (change.cause == Change::Cause::user) {
        for (const Pulse& pulse : simulator_.live_input.all_pulses()) {
            const auto takes_over = [&](const SettingValue& value) {
                return overrules(value, pulse.setting, pulse.loud);
            };
            if (std::ranges::any_of(change.values, takes_over) && !change.renews_rules()) {
                released_.insert(name_of(pulse));
                messages_.show(fmt::format("{} stays as you set it, until the next scene", name_of(pulse)));
            }
        }
    }
    if (change.cause != Change::Cause::script) {
        choose();
    }
}

void LivePulses::bind(Pulse pulse) {
    if (!suits(pulse)) {
        throw InputError(fmt::format("{} cannot take those values in this world", name_of(pulse)));
    }
    released_.erase(name_of(pulse));
    const auto same = std::ranges::find(bindings_, name_of(pulse), name_of);
    (same != bindings_.end() ? *same : bindings_.emplace_back()) = std::move(pulse);
    choose();
    save();
}

void LivePulses::unbind(std::size_t index) {
    bindings_.erase(bindings_.begin() + static_cast<std::ptrdiff_t>(index));
    choose();
    save();
}

void LivePulses::save() const {
    std::string text = fmt::format("# What chromalife does with live sound.\nversion = {}\n", io::scene_version);
    std::ranges::for_each(bindings_, [&](const Pulse& pulse) { text += io::write_pulse(pulse); });
    std::error_code ignored; // If this fails, the write reports it.
    std::filesystem::create_directories(file_.parent_path(), ignored);
    io::write_file(file_, [&](const ByteSink& sink) { sink(text); });
}

} // namespace chromalife::viewer
