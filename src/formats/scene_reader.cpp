#include "formats/scene_file.hpp"

#include "core/base/text.hpp"
#include "core/base/typed.hpp"
#include "core/rules/rule_file.hpp"
#include "core/world/parameters.hpp"
#include "core/world/rule_string.hpp"
#include "core/world/stencils.hpp"
#include "formats/packed_edits.hpp"
#include "formats/packed_text.hpp"
#include "formats/patterns/apgcode.hpp"
#include "formats/scene_keys.hpp"
#include "formats/table_search.hpp"
#include "formats/toml_reader.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <map>

namespace chromalife::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_scene_tables = 32;

std::vector<std::string_view> all_keys() {
    std::vector<std::string_view> keys = setting_keys();
    for (const auto& more : {file_keys, cells_keys}) {
        keys.insert(keys.end(), more.begin(), more.end());
    }
    keys.insert(keys.end(), {"version", "description", "credit", "image", "mask", "emit", "map", "invert", "skip",
                             "next", "length", "parameters", "keyframe", "pulse", "painting", "pictures", "tables"});
    return keys;
}

std::string place_of(const TextFile& file, const toml::source_region& region) {
    return fmt::format("{}:{}:{}", file.name(), region.begin.line, region.begin.column);
}

/// A value as it would be typed after its flag. The items of an array are joined by `separator`.
std::string flag_text(const TextFile& file, std::string_view key, const toml::node& value, std::string_view separator) {
    if (const auto* text = value.as_string()) {
        return text->get();
    }
    if (value.is_number()) {
        return value.is_integer() ? fmt::to_string(value.as_integer()->get())
                                  : fmt::to_string(value.as_floating_point()->get());
    }
    if (const toml::array* array = value.as_array()) {
        std::vector<std::string> parts;
        for (const toml::node& part : *array) {
            parts.push_back(flag_text(file, key, part, separator));
        }
        return fmt::to_string(fmt::join(parts, separator));
    }
    throw InputError(fmt::format("{}: {} takes a text or a number", place_of(file, value.source()), in_quotes(key)));
}

toml::table parse_table(const TextFile& file) {
    if (!is_within_limits(file.text())) {
        throw InputError(fmt::format("{} is {}, and a scene may be at most {}, or {} with up to {} tables at its end",
                                     file.name(), format_bytes(static_cast<double>(file.text().size())),
                                     format_bytes(max_bytes_above_sections), format_bytes(max_scene_bytes),
                                     max_scene_tables));
    }
    return read_toml(file);
}

std::vector<StatedSetting> read_settings(const TextFile& file, const toml::table& table) {
    std::vector<StatedSetting> settings;
    for (const Setting& setting : setting_table()) {
        if (const toml::node* value = table.get(setting.key)) {
            // In a number, a bare comma would pass for a decimal one.
            const std::string_view comma = setting.type.kind == SettingType::Kind::number ? ", " : ",";
            const std::string_view separator = setting.type.kind == SettingType::Kind::sides ? "x" : comma;
            settings.push_back({std::string(setting.key), flag_text(file, setting.key, *value, separator),
                                place_of(file, value->source())});
        }
    }
    return settings;
}

/// Returns `parse(text)` for the value of a key, which must be there.
auto read_value(const TextFile& file, const toml::table& table, std::string_view key, auto parse) {
    const toml::node* const value = table.get(key);
    if (value == nullptr) {
        throw InputError(fmt::format("{}: '{}' is missing", place_of(file, table.source()), key));
    }
    const std::string text = flag_text(file, key, *value, ", ");
    return reading_at(place_of(file, value->source()), [&] { return parse(text); });
}

void check_keys(const TextFile& file, const toml::table& table, std::string_view section,
                const std::vector<std::string_view>& keys) {
    for (const auto& [key, value] : table) {
        if (std::ranges::count(keys, key.str()) == 0) {
            const bool is_scenes = std::ranges::count(all_keys(), key.str()) > 0;
            const std::string guess = is_scenes ? "" : did_you_mean(key.str(), keys);
            const std::string choices = fmt::format(", which takes {}; the scene's own keys go above the first [[{}]]",
                                                    alternatives(keys), section);
            throw InputError(fmt::format("{}: {} is not a key of a {}{}", place_of(file, key.source()),
                                         in_quotes(key.str()), section, guess.empty() ? choices : guess));
        }
    }
}

/// The tables that each start with [[section]].
std::vector<const toml::table*> tables_in(const TextFile& file, const toml::table& scene, std::string_view section) {
    std::vector<const toml::table*> tables;
    if (const toml::node* const all = scene.get(section)) {
        if (!all->is_array_of_tables()) {
            throw InputError(fmt::format("{0}: start each {1} with [[{1}]]", place_of(file, all->source()), section));
        }
        std::ranges::transform(*all->as_array(), std::back_inserter(tables),
                               [](const toml::node& one) { return one.as_table(); });
    }
    return tables;
}

/// The settings that can change in the course of a film.
std::vector<std::string_view> changing_keys() {
    std::vector<std::string_view> keys;
    for (const Setting& setting : setting_table()) {
        if (setting.effect != Effect::restart && setting.type.kind != SettingType::Kind::sides) {
            keys.push_back(setting.key);
        }
    }
    return keys;
}

/// Whether a name that is no setting's may be that of a parameter.
bool has_programs(const TextFile& file, const toml::table& scene) {
    std::vector<const toml::table*> tables = tables_in(file, scene, "keyframe");
    tables.push_back(&scene);
    return scene.contains("parameters") || std::ranges::any_of(tables, [](const toml::table* table) {
               return std::ranges::any_of(setting_table(), [=](const Setting& setting) {
                   const std::string text = (*table)[setting.key].value_or(std::string());
                   return setting.type.kind == SettingType::Kind::rule &&
                          (is_program(text) || names_program_file(text));
               });
           });
}

/// Those of a table's keys that are not among `others`.
std::vector<StatedSetting> read_parameters(const TextFile& file, const toml::table& table,
                                           std::span<const std::string_view> others = {}) {
    std::vector<StatedSetting> values;
    for (const auto& [key, value] : table) {
        if (std::ranges::count(others, key.str()) == 0) {
            values.push_back({"set", fmt::format("{}={}", key.str(), flag_text(file, key.str(), value, " ")),
                              place_of(file, key.source())});
        }
    }
    return values;
}

/// Its values of the world and of the view become a keyframe each.
void read_keyframe(const TextFile& file, const toml::table& table, bool takes_parameters, SceneFile& scene) {
    std::vector<std::string_view> keys = changing_keys();
    keys.insert(keys.begin(), {"time", "generation", "ease"});
    std::vector<StatedSetting> values = read_settings(file, table);
    std::vector<std::string_view> allowed = keys;
    for (const auto& [key, value] : table) {
        if (takes_parameters && value.is_integer() && std::ranges::count(keys, key.str()) == 0 &&
            std::ranges::count(setting_table(), key.str(), &Setting::key) == 0) {
            allowed.push_back(key.str());
        }
    }
    check_keys(file, table, "keyframe", allowed);
    std::ranges::copy(read_parameters(file, table, keys), std::back_inserter(values));
    if (table.contains("time") == table.contains("generation")) {
        throw InputError(fmt::format("{}: a keyframe needs either a time in seconds or a generation",
                                     place_of(file, table.source())));
    }
    Keyframe when{.generation = 0, .ease = Ease::linear};
    if (table.contains("time")) {
        when.time = read_value(file, table, "time", [](const auto& text) { return typed::number(text, -1e16, 1e16); });
    } else {
        when.generation = read_value(file, table, "generation",
                                     [](const auto& text) { return typed::count(text, 0, max_generation); });
    }
    if (table.contains("ease")) {
        when.ease = static_cast<Ease>(
            read_value(file, table, "ease", [](const auto& text) { return parse_choice(text, ease_names); }));
    }
    for (const bool is_of_view : {false, true}) {
        Keyframe keyframe = when;
        std::ranges::copy_if(values, std::back_inserter(keyframe.values), [=](const StatedSetting& value) {
            return (find_setting(value.key).effect == Effect::view) == is_of_view;
        });
        if (!keyframe.values.empty()) {
            (is_of_view ? scene.view_keyframes : scene.keyframes).push_back(std::move(keyframe));
        }
    }
}

Pulse read_pulse(const TextFile& file, const toml::table& table, bool takes_parameters) {
    check_keys(file, table, "pulse", {"band", "setting", "quiet", "loud", "loudness"});
    std::vector<std::string_view> keys = changing_keys();
    std::erase_if(keys, [](std::string_view key) { return !can_pulse(find_setting(key)); });
    const std::string name = read_value(file, table, "setting", [](const auto& text) { return text; });
    const bool is_parameter = takes_parameters && std::ranges::count(keys, name) == 0;
    const Setting& setting = find_setting(
        is_parameter
            ? "set"
            : keys[read_value(file, table, "setting", [&](const auto& text) { return parse_choice(text, keys); })]);
    const auto values_of = [&](const std::string& text) -> Settings {
        if (setting.type.kind == SettingType::Kind::parameters) {
            return {{.parameters = parse_parameters(is_parameter ? fmt::format("{}={}", name, text) : text)}, {}};
        }
        ParsedSettings parsed;
        setting.type.parse(parsed, trimmed(text));
        return {parsed.world, parsed.view};
    };
    Pulse pulse{&setting,
                static_cast<Band>(
                    read_value(file, table, "band", [](const auto& text) { return parse_choice(text, band_names); })),
                read_value(file, table, "quiet", values_of), read_value(file, table, "loud", values_of)};
    const auto name_of = &Parameters::value_type::first;
    if (!std::ranges::equal(pulse.quiet.world.parameters, pulse.loud.world.parameters, {}, name_of, name_of)) {
        throw InputError(
            fmt::format("{}: 'quiet' and 'loud' name different parameters", place_of(file, table.source())));
    }
    if (table.contains("loudness")) {
        const std::string bytes = read_value(
            file, table, "loudness", [](const auto& text) { return unpacked_text(text, most_pulsed_generations); });
        pulse.loudness = std::make_shared<const Loudness>(bytes.begin(), bytes.end());
        pulse.was_heard = true;
    }
    return pulse;
}

void read_pictures(const TextFile& file, const toml::node& section, const fs::path& folder, SceneFile& scene) {
    StencilSources& stencils = scene.stencils;
    const toml::table* const pictures = section.as_table();
    if (pictures == nullptr || !stencils.empty()) {
        throw InputError(fmt::format("{}: [pictures] is a section that takes the place of 'mask', 'emit' and 'map'",
                                     place_of(file, section.source())));
    }
    for (const auto& [key, value] : *pictures) {
        if (key == "first-frames") {
            scene.has_first_frames = value.value_or(false);
            continue;
        }
        if (key == "video-speed") {
            scene.video_speed =
                read_value(file, *pictures, key.str(), [](const auto& text) { return typed::number(text, 1e-9, 1e9); });
            continue;
        }
        // They go through the kinds in turn.
        constexpr std::array<std::string_view, 10> names{"mask",
                                                         "emit",
                                                         "map",
                                                         "inverted-mask",
                                                         "inverted-emit-video",
                                                         "inverted-map-video",
                                                         "inverted-mask-video",
                                                         "emit-video",
                                                         "map-video",
                                                         "mask-video"};
        const std::size_t index =
            reading_at(place_of(file, key.source()), [&, name = key.str()] { return parse_choice(name, names); });
        StencilSources::Source& source = stencils[stencil_kinds.at(index % stencil_kinds.size())];
        source = {.is_inverted = names[index].starts_with("inverted")};
        if (names[index].ends_with("video")) {
            source.video = folder / flag_text(file, key.str(), value, ",");
        } else {
            source.picture = std::make_shared<const Bitmap>(read_value(file, *pictures, key.str(), unpacked_picture));
        }
    }
}

/// The scene's keyframes are still in the order of the file.
void read_painting(const TextFile& file, const toml::node& section, SceneFile& scene) {
    const toml::table* const painting = section.as_table();
    if (painting == nullptr) {
        throw InputError(fmt::format("{}: [painting] is a section", place_of(file, section.source())));
    }
    for (const auto& [key, value] : *painting) {
        constexpr std::array<std::string_view, 2> names{"start", "edits"};
        if (reading_at(place_of(file, key.source()), [&, name = key.str()] { return parse_choice(name, names); }) ==
            0) {
            scene.start.stored_cells =
                std::make_shared<const std::string>(read_value(file, *painting, key.str(), [](const auto& text) {
                    return unpacked_text(text, max_stored_cells_bytes);
                }));
        } else {
            scene.keyframes = read_value(file, *painting, key.str(),
                                         [&](const auto& text) { return with_unpacked_edits(scene.keyframes, text); });
        }
    }
}

/// Gives each rule that is a key in [tables] its table, and that table's own name.
void read_tables(const TextFile& file, const toml::node& section, SceneFile& scene) {
    const toml::table* const sources = section.as_table();
    if (sources == nullptr || sources->size() > max_scene_tables) {
        throw InputError(
            fmt::format("{}: [tables] is a section with the texts of up to {} rule files, each under its name",
                        place_of(file, section.source()), max_scene_tables));
    }
    std::map<std::string, std::shared_ptr<const RuleTree>> compiled;
    scene.for_each_rule([&](StatedSetting& rule) {
        const std::size_t grid = std::min(rule.text.find(':'), rule.text.size());
        const std::string key(trimmed(rule.text.substr(0, grid)));
        const toml::node* const source = sources->get(key);
        if (source == nullptr) {
            return;
        }
        if (!compiled.contains(key)) {
            // So that a mistake has its line in the scene.
            const std::string text =
                std::string(source->source().begin.line, '\n') + flag_text(file, key, *source, "\n");
            const std::string name = key.substr(0, key.find('~'));
            if (is_table_name(name) && !table_name_in(name)) {
                throw InputError(fmt::format("{}: {} is a rule already; give the table another name",
                                             place_of(file, source->source()), in_quotes(name)));
            }
            compiled[key] =
                std::make_shared<const RuleTree>(read_rule_files(name, std::array{RuleFile{file.name(), text}}));
        }
        rule.table = compiled[key];
        rule.text.replace(0, grid, rule.table->name);
    });
}

} // namespace

bool is_within_limits(std::string_view text) {
    const std::size_t above =
        std::min({text.find(painting_heading), text.find(pictures_heading), text.find(tables_heading), text.size()});
    std::size_t tables = 0;
    for (std::size_t at = above; (at = text.find("\n@RULE ", at + 1)) != std::string_view::npos;) {
        ++tables;
    }
    return text.size() <= max_scene_bytes && above <= max_bytes_above_sections && tables <= max_scene_tables;
}

bool is_scene(std::string_view text) {
    while (!text.empty()) {
        const std::string line = lowercase(take_line(text).substr(0, 200));
        if (line.starts_with("#life") || line.starts_with("#mcell") || line.starts_with("[m2]")) {
            return false;
        }
        if (line.empty() || line[0] == '#') {
            continue;
        }
        const std::size_t key_end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.\"'");
        const bool is_assignment = key_end > 0 && key_end != std::string::npos &&
                                   trimmed(std::string_view(line).substr(key_end)).starts_with('=');
        const bool is_section =
            line.starts_with('[') && line.ends_with(']') && text.find('!') == std::string_view::npos;
        return is_section || (is_assignment && line.substr(0, key_end) != "x");
    }
    return false;
}

SceneFile read_scene(const TextFile& file, const fs::path& folder) {
    const toml::table table = parse_table(file);
    if (const toml::node* version = table.get("version");
        version != nullptr && (version->value_or(0) < 1 || version->value_or(0) > scene_version)) {
        throw InputError(fmt::format("{}: this chromalife reads scenes up to version {}; update it to open this one",
                                     place_of(file, version->source()), scene_version));
    }
    const std::vector<std::string_view> keys = all_keys();
    for (const auto& [key, value] : table) {
        if (std::ranges::find(keys, key.str()) == keys.end()) {
            throw InputError(fmt::format("{}: {} is not a key of a scene{}{}", place_of(file, key.source()),
                                         in_quotes(key.str()),
                                         value.is_table() ? ", which has no sections but [parameters], [[keyframe]], "
                                                            "[[pulse]], [painting], [pictures] and [tables]"
                                                          : "",
                                         did_you_mean(key.str(), keys)));
        }
    }
    const auto text_of = [&](std::string_view key) {
        return table.contains(key) ? flag_text(file, key, *table.get(key), ",") : "";
    };

    SceneFile scene{read_settings(file, table), {}, text_of("description"), text_of("credit")};
    scene.version = table["version"].value<int>();
    if (const toml::node* const parameters = table.get("parameters")) {
        if (!parameters->is_table()) {
            throw InputError(fmt::format("{}: [parameters] is a section", place_of(file, parameters->source())));
        }
        std::ranges::copy(read_parameters(file, *parameters->as_table()), std::back_inserter(scene.settings));
    }
    const bool takes_parameters = has_programs(file, table);
    for (const toml::table* const keyframe : tables_in(file, table, "keyframe")) {
        read_keyframe(file, *keyframe, takes_parameters, scene);
    }
    if (const toml::node* const painting = table.get("painting")) {
        read_painting(file, *painting, scene);
    }
    std::ranges::stable_sort(scene.keyframes, {}, &Keyframe::generation);
    std::ranges::stable_sort(scene.view_keyframes, {}, &Keyframe::generation);
    for (const toml::table* const pulse : tables_in(file, table, "pulse")) {
        scene.pulses.push_back(read_pulse(file, *pulse, takes_parameters));
    }
    if (table.contains("skip")) {
        scene.skip =
            read_value(file, table, "skip", [](const auto& text) { return typed::count(text, 0, max_generation); });
    }
    if (table.contains("next") || table.contains("length")) {
        scene.next = {folder / read_value(file, table, "next", [](const auto& text) { return text; }),
                      read_value(file, table, "length", [](const auto& text) { return typed::number(text, 0, 1e9); })};
    }
    if (const toml::node* const tables = table.get("tables")) {
        read_tables(file, *tables, scene);
    }
    for (std::size_t i = 0; i < file_keys.size(); ++i) {
        const std::string path = text_of(file_keys[i]);
        PatternSource source{path.empty() ? fs::path() : folder / path, text_of(cells_keys[i])};
        if (!source.file.empty() && !source.text.empty()) {
            throw InputError(fmt::format("{}: give either '{}' or '{}'", file.name(), file_keys[i], cells_keys[i]));
        }
        if (stands_for_apgcode(path, folder)) {
            source = {.text = path};
        }
        if (source != PatternSource{}) {
            std::fill_n(scene.start.patterns.begin() + (i == 0 ? 0 : i - 1), i == 0 ? channel_count : 1, source);
        }
    }
    const toml::node* const invert = table.get("invert");
    if (invert != nullptr && !invert->is_boolean()) {
        throw InputError(
            fmt::format("{}: 'invert' is true or false, without quotes", place_of(file, invert->source())));
    }
    const auto file_at = [&](std::string_view key) -> StencilSources::Source {
        const std::string name = text_of(key);
        return {.file = name.empty() ? fs::path() : folder / name,
                .is_inverted = !name.empty() && table["invert"] == true};
    };
    scene.start.image = file_at("image").file;
    scene.start.inverts_image = file_at("image").is_inverted;
    scene.stencils = {file_at("mask"), file_at("emit"), file_at("map")};
    if (const toml::node* const pictures = table.get("pictures")) {
        read_pictures(file, *pictures, folder, scene);
    }
    return scene;
}

} // namespace chromalife::io
