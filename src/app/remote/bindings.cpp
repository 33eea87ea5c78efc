#include "app/remote/bindings.hpp"

#include "core/base/text.hpp"
#include "core/world/parameters.hpp"
#include "formats/streams/input.hpp"
#include "formats/streams/output_file.hpp"
#include "formats/toml_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <sstream>

namespace chromalife::remote {
namespace {

constexpr int bindings_version = 1;
constexpr int highest_value = 127;
constexpr std::int64_t most_file_bytes = 1 << 20;
/// In the order of Order::Kind.
constexpr std::array<std::string_view, 4> target_keys{"setting", "preset", "action", "parameter"};

/// Null unless it is a knob on a setting with sliders or a list.
const Setting* swept_setting(const Binding& binding) {
    if (binding.control.kind != MidiControl::Kind::knob || binding.order.kind != Order::Kind::setting) {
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
    Binding binding{{is_note ? MidiControl::Kind::note : MidiControl::Kind::knob, number("channel", 1, 16, 1),
                     number(is_note ? "note" : "cc", 0, highest_value, {})},
                    {static_cast<Order::Kind>(target - target_keys.begin()), table[*target].value_or(std::string()),
                     table["value"].value_or(std::string())}};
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
        return printable(binding.control.kind == MidiControl::Kind::knob ? name : fmt::format("{}: {}", name, text));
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
    if (binding.order.kind == Order::Kind::parameter && binding.control.kind == MidiControl::Kind::knob) {
        // Where no program has it, the order is refused by its name.
        const program::Interval range =
            find_parameter(settings.world, binding.order.name).value_or(RuleProgram::Parameter{}).range;
        const double value = std::lerp(double(range.low), double(range.high), static_cast<double>(to) / highest_value);
        return Order{Order::Kind::parameter, binding.order.name, std::to_string(std::llround(value))};
    }
    const Setting* const setting = swept_setting(binding);
    if (setting == nullptr) {
        const bool is_pressed = binding.control.kind == MidiControl::Kind::note ? to > 0 : from < 64 && to >= 64;
        return is_pressed ? std::optional(binding.order) : std::nullopt;
    }
    Order order = binding.order;
    const std::vector<Slider>& sliders = setting->control.sliders;
    if (sliders.empty()) {
        order.text = setting->type.words[to * setting->type.words.size() / (highest_value + 1)];
        return order;
    }
    const std::string present = setting->type.print(settings);
    const std::string value = slider_text(sliders[binding.part], static_cast<double>(to) / highest_value);
    std::vector<std::string_view> parts = split(present, ',');
    parts.resize(sliders.size());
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
        const auto& [control, order, part] = binding;
        toml::table table{{"channel", control.channel},
                          {control.kind == MidiControl::Kind::note ? "note" : "cc", control.number},
                          {target_keys[static_cast<std::size_t>(order.kind)], order.name}};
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
