#include "core/base/bytes.hpp"
#include "core/base/text.hpp"
#include "core/rules/rule_tree.hpp"
#include "core/world/stencils.hpp"
#include "formats/packed_edits.hpp"
#include "formats/packed_text.hpp"
#include "formats/scene_file.hpp"
#include "formats/scene_keys.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <cmath>
#include <map>
#include <sstream>
#include <variant>

namespace chromalife::io {
namespace {

namespace fs = std::filesystem;

std::string toml_string(const std::string& text, toml::format_flags more = {}) {
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings | more);
    return stream.str();
}

std::string toml_value(const SettingValue& value) {
    const SettingType& type = value.setting->type;
    const bool is_number = type.kind == SettingType::Kind::number && std::ranges::count(type.words, value.text) == 0;
    if (type.kind == SettingType::Kind::rule && value.text.find('\n') != std::string::npos) {
        return toml_string(value.text, toml::format_flags::allow_multi_line_strings);
    }
    return is_number ? value.text : toml_string(value.text);
}

/// The tables that a scene's rules name, each once.
class WrittenTables {
public:
    std::string line_of(const StatedSetting& value) {
        const std::string text = value.table && !value.table->source.empty() ? key_of(value.table) : value.text;
        return fmt::format("{} = {}\n", value.key, toml_value({&find_setting(value.key), text}));
    }

    [[nodiscard]] std::string section() const {
        std::string text(tables_.empty() ? "" : tables_heading);
        for (const auto& [key, table] : tables_) {
            const std::string escaped = replaced(replaced(table->source, "\\", "\\\\"), "\"", "\\\"");
            text += fmt::format("\"{}\" = \"\"\"\n{}\"\"\"\n", key, escaped);
        }
        return text;
    }

private:
    /// Its name, and a number if another table has that too.
    std::string key_of(const std::shared_ptr<const RuleTree>& table) {
        for (int number = 1;; ++number) {
            std::string key = number == 1 ? table->name : fmt::format("{}~{}", table->name, number);
            if (tables_.try_emplace(key, table).first->second->source == table->source) {
                return key;
            }
        }
    }

    std::map<std::string, std::shared_ptr<const RuleTree>> tables_;
};

std::string path_line(std::string_view key, const fs::path& path, const fs::path& folder) {
    std::error_code ignored;
    const fs::path relative = fs::proximate(path, fs::absolute(folder / "."), ignored);
    return fmt::format("{} = {}\n", key, toml_string((relative.empty() ? path : relative).generic_string()));
}

std::string start_lines(const Start& start, const fs::path& folder) {
    std::string text = start.image.empty() ? "" : path_line("image", start.image, folder);
    text += start.inverts_image ? "invert = true\n" : "";
    const bool shared = start.patterns[0] == start.patterns[1] && start.patterns[0] == start.patterns[2];
    for (std::size_t channel = 0; channel < (shared ? 1 : channel_count); ++channel) {
        if (const auto& source = start.patterns[channel]) {
            const std::size_t key = shared ? 0 : channel + 1;
            text += source->file.empty() ? fmt::format("{} = '''\n{}'''\n", cells_keys[key], source->text)
                                         : path_line(file_keys[key], source->file, folder);
        }
    }
    return text;
}

std::string parameters_section(const Parameters& values) {
    std::string text = values.empty() ? "" : "\n[parameters]\n";
    for (const auto& [name, value] : values) {
        text += fmt::format("{} = {}\n", name, value);
    }
    return text;
}

std::string keyframe_heading(std::string_view when, Ease ease) {
    return fmt::format("\n[[keyframe]]\n{}\nease = \"{}\"\n", when, ease_names.at(static_cast<std::size_t>(ease)));
}

std::string value_line(std::string_view key, const Setting& setting, const Settings& values) {
    return fmt::format("{} = {}\n", key, toml_value({&setting, setting.type.print(values)}));
}

/// A glide starts from the last value that was stated, so in a generation its start comes last, and its end first.
std::string world_keyframes(std::span<const Keyframe> keyframes, std::span<const Track> glides, WrittenTables& tables,
                            EditPacker& edits) {
    // The text of a keyframe, or an edit, by its generation and its rank in that.
    std::multimap<std::pair<std::int64_t, int>, std::variant<std::string, const Keyframe*>> in_order;
    const auto add = [&](std::int64_t generation, int rank, Ease ease, const std::string& values) {
        in_order.emplace(std::pair{generation, rank},
                         keyframe_heading(fmt::format("generation = {}", generation), ease) + values);
    };
    for (const Keyframe& keyframe : keyframes) {
        std::string values;
        std::ranges::for_each(keyframe.values, [&](const StatedSetting& value) { values += tables.line_of(value); });
        if (!values.empty()) {
            add(keyframe.generation, 1, Ease::step, values);
        } else if (!keyframe.edit.empty()) {
            in_order.emplace(std::pair{keyframe.generation, 1}, &keyframe);
        }
    }
    for (const Track& glide : glides) {
        for (const Track::Key& key : glide.keys) {
            add(std::llround(key.at), &key == &glide.keys.front() ? 2 : 0, key.ease,
                value_line(glide.setting->key, *glide.setting, key.values));
        }
    }
    std::string all;
    for (std::int64_t written = 0; const auto& [order, item] : in_order) {
        if (const auto* const text = std::get_if<std::string>(&item)) {
            all += *text;
            ++written;
        } else {
            edits.add(*std::get<const Keyframe*>(item), written);
        }
    }
    return all;
}

/// The first key of each track is the scene's own value.
std::string view_keyframes(std::span<const Track> tracks) {
    std::string text;
    for (const Track& track : tracks) {
        for (const Track::Key& key : std::span(track.keys).subspan(1)) {
            text += keyframe_heading(fmt::format("time = {}", key.at), key.ease) +
                    value_line(track.setting->key, *track.setting, key.values);
        }
    }
    return text;
}

std::string painting_section(const Start& start, const EditPacker& edits) {
    std::string text = start.stored_cells ? fmt::format("start = \"{}\"\n", packed_text(*start.stored_cells)) : "";
    text += edits.empty() ? "" : fmt::format("edits = \"{}\"\n", edits.text());
    return text.empty() ? "" : std::string(painting_heading) + text;
}

std::string pictures_section(const Settings& settings, const Script& script, const std::optional<fs::path>& folder) {
    Stencils stencils = settings.world.stencils;
    std::string text(stencils.empty() ? "" : pictures_heading);
    if (const double speed = script.video_speed.value_or(script.clock.steady_speed().value_or(0));
        stencils.has_videos() && speed > 0 && (!folder || speed != settings.view.speed)) {
        text += fmt::format("video-speed = {}\n", speed);
    }
    if (stencils.has_videos() && !folder) {
        text += "first-frames = true\n";
        stencils.videos = {};
    }
    const StencilSources sources = sources_of(stencils);
    for (const StencilKind kind : {StencilKind::mask, StencilKind::map, StencilKind::emit}) {
        const StencilSources::Source& source = sources[kind];
        const std::string key = fmt::format("{}{}", source.is_inverted ? "inverted-" : "",
                                            stencil_names.at(static_cast<std::size_t>(kind)));
        if (source.picture) {
            text += fmt::format("{} = \"{}\"\n", key, packed_picture(*source.picture));
        } else if (folder && !source.video.empty()) {
            text += path_line(key + "-video", source.video, *folder);
        }
    }
    return text;
}

} // namespace

/// A pulse of the view needs its sound track again. One of the world stores its loudness, since the cells depend on it.
std::string write_pulse(const Pulse& pulse) {
    std::string text = fmt::format("\n[[pulse]]\nband = \"{}\"\nsetting = \"{}\"\n",
                                   band_names.at(static_cast<std::size_t>(pulse.band)), pulse.setting->key) +
                       value_line("quiet", *pulse.setting, pulse.quiet) +
                       value_line("loud", *pulse.setting, pulse.loud);
    if (pulse.loudness && (!pulse.is_of_view() || pulse.was_heard)) {
        text += fmt::format("loudness = \"{}\"\n", packed_text(bytes_of(std::span(*pulse.loudness))));
    }
    return text;
}

std::string write_scene(const Settings& settings, const Start& start, std::span<const Keyframe> keyframes,
                        const std::optional<fs::path>& folder, const Script& script) {
    Settings first = settings;
    for (const Track& track : script.view_tracks) {
        track.setting->type.glide(first, first, track.keys.front().values, 1);
    }
    WrittenTables tables;
    EditPacker edits;
    std::string text;
    for (const SettingValue& value : describe(first)) {
        if (value.text != value.setting->unwritten_value && value.setting->type.kind != SettingType::Kind::parameters) {
            text += tables.line_of(as_stated(value, first));
        }
    }
    text += script.time_zero > 0 ? fmt::format("skip = {}\n", script.time_zero) : "";
    text += start_lines(start, folder.value_or("")) + parameters_section(first.world.parameters);
    text += world_keyframes(keyframes, script.world_glides, tables, edits) + view_keyframes(script.view_tracks);
    std::ranges::for_each(script.pulses, [&](const Pulse& pulse) { text += write_pulse(pulse); });
    return fmt::format("# A chromalife scene.\nversion = {}\n{}{}{}{}", scene_version, text,
                       painting_section(start, edits), pictures_section(settings, script, folder), tables.section());
}

} // namespace chromalife::io
