#include "core/rules/lenia.hpp"
#include "formats/catalog.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace chromalife::io {
namespace {

using Json = nlohmann::json;

/// Chan's largest catalogs have 1 MiB, and are nested five deep.
constexpr std::size_t max_catalog_bytes = 32 << 20;
constexpr int max_json_depth = 16;

void check_json_depth(const TextFile& file, std::string_view text) {
    int depth = 0;
    bool is_in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (is_in_string) {
            is_in_string = text[i] != '"';
            i += text[i] == '\\' ? 1 : 0;
        } else if (text[i] == '"') {
            is_in_string = true;
        } else if (text[i] == ']' || text[i] == '}') {
            --depth;
        } else if ((text[i] == '[' || text[i] == '{') && ++depth > max_json_depth) {
            file.fail(text.substr(i),
                      fmt::format("the JSON is nested over {} deep, which no Lenia file is", max_json_depth));
        }
    }
}

/// Chan's programs also log creatures as values with a comma after each, and no brackets around them all. So every file
/// is read as such a list.
Json parse_json_values(const TextFile& file) {
    if (file.text().size() > max_catalog_bytes) {
        throw InputError(fmt::format("{} is over {}, the most for a Lenia file; split it", file.name(),
                                     format_bytes(max_catalog_bytes)));
    }
    std::string_view text = trimmed(file.text());
    text.remove_suffix(text.ends_with(',') ? 1 : 0);
    check_json_depth(file, text);
    try {
        return Json::parse(fmt::format("[{}]", text));
    } catch (const Json::parse_error& error) {
        // It counts from 1, and the added bracket too.
        const std::size_t at = std::clamp<std::size_t>(error.byte, 2, text.size() + 2) - 2;
        file.fail(text.substr(at), at == text.size()
                                       ? "the JSON ends too early; it may be cut short"
                                       : fmt::format("{} does not belong here in JSON", in_quotes(text.substr(at, 1))));
    } catch (const Json::out_of_range&) {
        throw InputError(fmt::format("{} has a number that is too large", file.name()));
    }
}

/// A list's items, or else the one value.
std::vector<std::reference_wrapper<const Json>> items_of(const Json& value) {
    if (value.is_array()) {
        return {value.begin(), value.end()};
    }
    return {std::cref(value)};
}

double json_number(const Json& value, std::string_view key) {
    if (value.is_string()) {
        return reading_at(key, [&] { return parse_fraction(value.get_ref<const std::string&>()); });
    }
    if (!value.is_number()) {
        throw InputError(fmt::format("{} is not a number", key));
    }
    return value.get<double>() + 0.0; // Adding 0 turns -0 into 0.
}

int json_integer(const Json& value, std::string_view key) {
    const double number = json_number(value, key);
    if (number != std::floor(number) || std::abs(number) > 1e9) {
        throw InputError(fmt::format("{} is {}, and must be a small whole number", key, number));
    }
    return static_cast<int>(number);
}

const Json& needed_member(const Json& object, const char* key) {
    if (!object.contains(key)) {
        throw InputError(fmt::format("\"{}\" is missing", key));
    }
    return object.at(key);
}

std::vector<double> json_rings(const Json& heights) {
    std::vector<double> rings;
    if (heights.is_string()) {
        for (const std::string_view height : split(heights.get_ref<const std::string&>(), ',')) {
            rings.push_back(reading_at("b", [&] { return parse_fraction(height); }));
        }
    } else {
        std::ranges::transform(items_of(heights), std::back_inserter(rings),
                               [](const Json& height) { return json_number(height, "b"); });
    }
    return rings;
}

/// Chan's program gives each channel as many kernels of its own, and then one to each pair, if there are enough.
Json implied_route(int number, int kernels, int channels) {
    if (kernels % channels != 0) {
        throw InputError(fmt::format("a kernel states no \"c\", and {} kernels cannot be dealt out among {} channels",
                                     kernels, channels));
    }
    const int pairs = channels * (channels - 1);
    const int own = kernels > pairs ? kernels - pairs : kernels;
    if (number < own) {
        return Json::array({number / (own / channels), number / (own / channels)});
    }
    const int source = (number - own) / (channels - 1);
    const int other = (number - own) % (channels - 1);
    return Json::array({source, other < source ? other : other + 1});
}

Lenia::Kernel json_kernel(const Json& params, const Json& route, int channels) {
    Lenia::Kernel kernel{.center = json_number(needed_member(params, "m"), "m"),
                         .width = json_number(needed_member(params, "s"), "s"),
                         .rings = json_rings(params.value("b", Json(1))),
                         .reach = json_number(params.value("r", Json(1)), "r"),
                         .weight = json_number(params.value("h", Json(1)), "h"),
                         .core = static_cast<Lenia::Core>(json_integer(params.value("kn", Json(1)), "kn"))};
    if (!route.is_array() || route.size() != 2) {
        throw InputError("c is not a list of a source and a target");
    }
    const int source = json_integer(route[0], "c");
    const int target = json_integer(route[1], "c");
    if (std::min(source, target) < 0 || std::max(source, target) >= channels) {
        throw InputError(
            fmt::format("c is [{}, {}], and the cells have channels 0 to {}", source, target, channels - 1));
    }
    // A creature of one channel lives in all three.
    kernel.route = channels > 1 ? std::optional(Lenia::Route{source, target}) : std::nullopt;
    return kernel;
}

Rule json_rule(const Json& params, int channels) {
    const auto kernels = items_of(params);
    if (kernels.empty()) {
        throw InputError("\"params\" is empty");
    }
    const Json& first = kernels.front();
    Lenia lenia{.radius = json_integer(needed_member(first, "R"), "R"),
                .slowness = json_number(needed_member(first, "T"), "T"),
                .growth = static_cast<Lenia::Growth>(json_integer(first.value("gn", Json(1)), "gn")),
                .kernels = {}};
    for (const Json& kernel : kernels) {
        const Json route = kernel.contains("c") ? kernel.at("c")
                                                : implied_route(static_cast<int>(lenia.kernels.size()),
                                                                static_cast<int>(kernels.size()), channels);
        lenia.kernels.push_back(json_kernel(kernel, route, channels));
    }
    return rule_of(std::move(lenia));
}

std::vector<std::string> json_cells(const Json& cells) {
    std::vector<std::string> channels;
    for (const Json& channel : items_of(cells)) {
        if (!channel.is_string()) {
            throw InputError("\"cells\" is not RLE text, nor a list of those");
        }
        if (channels.emplace_back(trimmed(channel.get_ref<const std::string&>())).find_first_of("%#@") !=
            std::string::npos) {
            throw InputError("its cells have three or more dimensions, and Lenia runs in two here");
        }
    }
    if (channels.empty() || channels.size() > channel_count) {
        throw InputError(fmt::format("it has {} channels, and a world has 1 to {}", channels.size(), channel_count));
    }
    return channels;
}

Creature json_creature(const Json& object) {
    const auto text_at = [&](const char* key) {
        return object.contains(key) && object[key].is_string() ? printable(object[key].get_ref<const std::string&>())
                                                               : "";
    };
    Creature creature{.code = text_at("code"), .name = text_at("name")};
    try {
        creature.cells = json_cells(needed_member(object, "cells"));
        creature.rule = json_rule(object["params"], static_cast<int>(creature.cells.size()));
    } catch (const InputError& error) {
        creature.problem = error.what();
    }
    return creature;
}

} // namespace

bool is_catalog(std::string_view text) {
    // A scene starts with at most "[[" and a letter, and a wiki's markup with "{{".
    const std::size_t first = text.find_first_not_of("[ \t\n");
    if (first == std::string_view::npos || std::ranges::count(text.substr(0, first), '[') > 2) {
        return trimmed(text).starts_with('[');
    }
    if (text[first] == '{') {
        return trimmed(text.substr(first + 1)).starts_with('"');
    }
    return text[first] == '"' && text.find("\"params\"") != std::string_view::npos;
}

Catalog read_catalog(const TextFile& file) {
    Catalog catalog{file.name(), {}};
    for (const Json& value : parse_json_values(file)) {
        for (const Json& item : items_of(value)) {
            if (item.contains("params")) { // The rest are headings.
                catalog.creatures.push_back(json_creature(item));
            }
        }
    }
    if (catalog.creatures.empty()) {
        throw InputError(
            fmt::format("{} is JSON, but holds no Lenia creature, which has \"params\" and \"cells\"", file.name()));
    }
    return catalog;
}

} // namespace chromalife::io
