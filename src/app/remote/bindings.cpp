#include "app/remote/bindings.hpp"

#include "core/base/text.hpp"
#include "core/world/parameters.hpp"
#include "formats/streams/input.hpp"
#include "formats/streams/output_file.hpp"
#include "formats/toml_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <limits>
#include <sstream>

namespace chromalife::remote {
namespace {

/// The second adds the pitch wheel and endless knobs.
constexpr int bindings_version = 2;
/// The clicks of an endless knob that cross a slider.
constexpr int clicks_across = 127;
constexpr std::int64_t most_file_bytes = 1 << 20;
/// In the order of Order::Kind.
constexpr std::array<std::string_view, 4> target_keys{"setting", "preset", "action", "parameter"};

/// Null unless it is a knob or a wheel on a setting with sliders or a list.
const Setting* swept_setting(const Binding& binding) {
    if (binding.control.kind == MidiControl::Kind::note || binding.order.kind != Order::Kind::setting) {
        return nullptr;
    }
    const Setting& setting = find_setting(binding.order.name);
    return !setting.control.sliders.empty() || !setting.type.words.empty() ? &setting : nullptr;
}

std::string slider_text(const Slider& slider, double share) {
    const auto [low, high] = slider.range;
    // A logarithmic scale cannot start at 0, so such a slider follows a cubic curve.
    const double value = !slider.is_logarithmic ? std::lerp(low, high, share)
                         : low > 0              ? low * std::pow(high / low, share)
                                                : high * share * share * share;
    return slider.format == std::string_view("%.0f") ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value);
}

/// The other way round.
double slider_share(const Slider& slider, std::string_view text) {
    const auto [low, high] = slider.range;
    constexpr double most = std::numeric_limits<double>::max();
    const double value =
        text == "max" ? high : std::clamp(text.empty() ? low : parse_number(text, -most, most), low, high);
    return !slider.is_logarithmic ? (value - low) / (high - low)
           : low > 0              ? std::log(value / low) / std::log(high / low)
                                  : std::cbrt(value / high);
}

int clicks_of(Encoder encoder, int value) {
    return encoder == Encoder::binary_offset ? value - 64
           : value < 64                      ? value
                                             : (encoder == Encoder::sign_bit ? 64 - value : value - 128);
}

/// A slider of whole numbers moves by at least one.
std::string turned_slider(const Slider& slider, std::string_view present, int clicks) {
    double share = slider_share(slider, present);
    const std::string before = slider_text(slider, share);
    do {
        share = std::clamp(share + static_cast<double>(clicks) / clicks_across, 0.0, 1.0);
    } while (slider_text(slider, share) == before && share > 0 && share < 1);
    return slider_text(slider, share);
}

std::string_view turned_list(const Setting& setting, const Settings& settings, int clicks) {
    const std::vector<std::string_view>& words = setting.type.words;
    const auto present = std::ranges::find_if(words, [&](std::string_view word) {
        ParsedSettings with_word{settings};
        setting.type.parse(with_word, word);
        return !setting.type.differs(settings, with_word);
    });
    return words[wrapped(present - words.begin() + clicks, std::ssize(words))];
}

Binding read_binding(const toml::table& table) {
    const auto number = [&](std::string_view key, int low, int high, std::optional<std::int64_t> usual) {
        const std::optional<std::int64_t> value = table.contains(key) ? table[key].value<std::int64_t>() : usual;
        if (!value || *value < low || *value > high) {
            throw InputError(fmt::format("'{}' takes a number from {} to {}", key, low, high));
        }
        return static_cast<int>(*value);
    };
    const auto target = std::ranges::find_if(target_keys, [&](std::string_view key) { return table[key].is_string(); });
    if (target == target_keys.end()) {
        throw InputError("a binding names a setting, a preset, an action or a parameter");
    }
    const bool is_note = table.contains("note");
    const bool is_bend = table["bend"] == true;
    using enum MidiControl::Kind;
    Binding binding{{is_bend ? bend : (is_note ? note : knob), number("channel", 1, 16, 1),
                     is_bend ? 0 : number(is_note ? "note" : "cc", 0, 127, {})},
                    {static_cast<Order::Kind>(target - target_keys.begin()), table[*target].value_or(std::string()),
                     table["value"].value_or(std::string())}};
    if (binding.control.kind == knob && table.contains("encoder")) {
        binding.encoder = static_cast<Encoder>(parse_choice(table["encoder"].value_or(std::string()), encoder_names));
    }
    if (binding.order.kind == Order::Kind::setting) {
        const auto sliders = static_cast<int>(find_setting(binding.order.name).control.sliders.size());
        binding.part = number("part", 0, std::max(sliders - 1, 0), 0);
        if (swept_setting(binding) == nullptr && binding.order.text.empty()) {
            throw InputError("this binding needs a 'value', in quotes");
        }
    } else if (binding.order.kind == Order::Kind::parameter && is_note && binding.order.text.empty()) {
        throw InputError("this binding needs a 'value', in quotes");
    } else if (binding.order.kind == Order::Kind::action) {
        binding.order.name = action_names[parse_choice(binding.order.name, action_names)];
    }
    return binding;
}

} // namespace

std::string describe(const Binding& binding) {
    const auto& [kind, name, text] = binding.order;
    if (kind == Order::Kind::parameter) {
        return printable(binding.control.kind != MidiControl::Kind::note ? name : fmt::format("{}: {}", name, text));
    }
    if (kind != Order::Kind::setting) {
        return printable(kind == Order::Kind::preset ? "Preset " + name : "Do: " + name);
    }
    const Setting& setting = find_setting(name);
    if (swept_setting(binding) == nullptr) {
        return printable(fmt::format("{}: {}", setting.label, text));
    }
    return setting.control.sliders.size() > 1 ? setting.control.sliders[binding.part].label : setting.label;
}

std::optional<Order> order_for(const Binding& binding, int from, int to, const Settings& settings) {
    const bool is_note = binding.control.kind == MidiControl::Kind::note;
    const bool is_endless = binding.encoder != Encoder::absolute;
    const int clicks = clicks_of(binding.encoder, to);
    const int highest = binding.control.highest_value();
    const double share = static_cast<double>(to) / highest;
    if (is_endless && clicks == 0) {
        return std::nullopt;
    }
    Order order = binding.order;
    if (order.kind == Order::Kind::parameter && !is_note) {
        // Where no program has it, the order is refused by its name.
        const auto parameter = find_parameter(settings.world, order.name).value_or(RuleProgram::Parameter{});
        const Slider slider{.range = {double(parameter.range.low), double(parameter.range.high)}, .format = "%.0f"};
        order.text = is_endless && slider.range.low < slider.range.high
                         ? turned_slider(slider, std::to_string(parameter.value_in(settings.world.parameters)), clicks)
                         : std::to_string(std::llround(std::lerp(slider.range.low, slider.range.high, share)));
        return order;
    }
    const Setting* const setting = swept_setting(binding);
    if (setting == nullptr) {
        // A wheel rests in its middle.
        const int threshold = binding.control.kind == MidiControl::Kind::bend ? 3 * highest / 4 : 64;
        const bool is_pressed = is_note ? to > 0 : (is_endless ? clicks > 0 : from < threshold && to >= threshold);
        return is_pressed ? std::optional(order) : std::nullopt;
    }
    const std::vector<Slider>& sliders = setting->control.sliders;
    if (sliders.empty()) {
        order.text = is_endless ? turned_list(*setting, settings, clicks)
                                : setting->type.words[to * setting->type.words.size() / (highest + 1)];
        return order;
    }
    const std::string present = setting->type.print(settings);
    std::vector<std::string_view> parts = split(present, ',');
    parts.resize(sliders.size());
    const Slider& slider = sliders[binding.part];
    const std::string value =
        is_endless ? turned_slider(slider, parts[binding.part], clicks) : slider_text(slider, share);
    parts[binding.part] = value;
    order.text = fmt::to_string(fmt::join(parts, ","));
    return order;
}

std::vector<Binding> load_bindings(const std::filesystem::path& file) {
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
        return {};
    }
    io::Input input(file);
    const toml::table table = io::read_toml(io::TextFile(input.name(), input.read_rest(most_file_bytes)));
    if (table["version"].value_or(1) > bindings_version) {
        throw InputError(fmt::format("{} is from a newer chromalife; update this one", file.string()));
    }
    std::vector<Binding> bindings;
    if (const toml::node* const all = table.get("binding"); all != nullptr && all->is_array_of_tables()) {
        for (const toml::node& one : *all->as_array()) {
            bindings.push_back(reading_at(fmt::format("{}:{}", file.string(), one.source().begin.line),
                                          [&] { return read_binding(*one.as_table()); }));
        }
    } else if (all != nullptr) {
        throw InputError(fmt::format("{}: start each binding with [[binding]]", file.string()));
    }
    return bindings;
}

void save_bindings(const std::vector<Binding>& bindings, const std::filesystem::path& file) {
    std::ostringstream text;
    text << "# What chromalife does with a MIDI controller.\nversion = " << bindings_version << '\n';
    for (const Binding& binding : bindings) {
        const auto& [control, order, part, encoder] = binding;
        toml::table table{{"channel", control.channel},
                          {target_keys[static_cast<std::size_t>(order.kind)], order.name}};
        if (control.kind == MidiControl::Kind::bend) {
            table.insert("bend", true);
        } else {
            table.insert(control.kind == MidiControl::Kind::note ? "note" : "cc", control.number);
        }
        if (encoder != Encoder::absolute) {
            table.insert("encoder", encoder_names.at(static_cast<std::size_t>(encoder)));
        }
        if (part > 0) {
            table.insert("part", part);
        }
        if (!order.text.empty() && swept_setting(binding) == nullptr) {
            table.insert("value", order.text);
        }
        text << "\n[[binding]]\n" << table << '\n';
    }
    std::error_code ignored; // If this fails, the write reports it.
    std::filesystem::create_directories(file.parent_path(), ignored);
    io::write_file(file, [&](const ByteSink& sink) { sink(text.str()); });
}

} // namespace chromalife::remote
