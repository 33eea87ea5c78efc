#include "simulation/scene/load.hpp"

#include "core/base/text.hpp"
#include "core/rules/rule_tree.hpp"
#include "formats/video/video_file.hpp"
#include "simulation/scene/presets.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <utility>

namespace chromalife {
namespace {

io::Pattern read_pattern_source(const io::PatternSource& source, bool is_users) {
    if (source.file.empty()) {
        return io::read_pattern(is_users ? "the pattern's text" : "the scene's cells", source.text);
    }
    io::Document document = io::read_document(source.file);
    if (auto* const pattern = std::get_if<io::Pattern>(&document)) {
        return std::move(*pattern);
    }
    throw InputError(fmt::format(
        "{} is not a pattern; give an image, scene, checkpoint, creature or array of three channels as FILE",
        source.file.string()));
}

io::Image read_image(const std::filesystem::path& path) {
    const io::Document document = io::read_document(path);
    if (const auto* const replay = std::get_if<io::Replay>(&document)) {
        return replay->image;
    }
    if (const auto* const image = std::get_if<io::Image>(&document)) {
        return *image;
    }
    throw InputError(fmt::format("{} is not a PNG or JPEG image", path.string()));
}

/// Takes an image as the start, under any settings that it carries.
void load_main_image(LoadedRequest& loaded, const io::Image& image, io::Start& users_start) {
    const std::filesystem::path& path = loaded.request.file;
    if (!users_start.image.empty()) {
        throw InputError(fmt::format("{} is an image already; leave out --image", path.string()));
    }
    if (std::optional<io::SceneFile> carried = io::settings_in(image); carried && loaded.request.preset.empty()) {
        loaded.scene = std::move(*carried);
        const bool is_volume = world_of(loaded.scene).dimensions() == 3;
        loaded.notices.push_back(fmt::format("{} carries its settings but not its cells, so {} starts the world",
                                             image.name, is_volume ? "a soup" : "the picture itself"));
        if (is_volume) {
            return;
        }
    }
    loaded.image = image;
    users_start.image = path;
}

/// A creature's cells enter the start as text, so that whatever is stored carries them and names no file.
void load_creature(LoadedRequest& loaded, const io::Catalog& catalog, io::Start& users_start) {
    const Notify notify = [&](const std::string& notice) { loaded.notices.push_back(notice); };
    const std::string_view wanted = loaded.request.creature;
    const io::Creature& creature = io::find_creature(catalog, wanted, notify);
    const std::vector<io::CreatureChannel> own = io::channels_of(catalog, creature);
    for (std::size_t channel = 0; channel < (own.size() == 1 ? channel_count : own.size()); ++channel) {
        const auto& [text, pattern] = own[channel % own.size()];
        const io::PatternSource source{.text = text};
        loaded.patterns.push_back({.source = source, .pattern = pattern, .overrides_scene = true});
        users_start.patterns[channel] = users_start.patterns[channel].value_or(source);
    }
}

void load_array(LoadedRequest& loaded, const io::CellArray& array, io::Start& users_start) {
    for (int channel = 0; channel < channel_count; ++channel) {
        const int part = channel % static_cast<int>(array.channels.size());
        const io::PatternSource source{.part_of_array = part};
        if (part == channel) {
            loaded.patterns.push_back({.source = source, .pattern = array.channels[part], .overrides_scene = true});
        }
        users_start.patterns[channel] = users_start.patterns[channel].value_or(source);
    }
}

/// Reads the request's file. Returns the user's start, of which a pattern or an image there is a part.
io::Start load_main_file(LoadedRequest& loaded) {
    const std::filesystem::path& path = loaded.request.file;
    io::Start users_start = loaded.request.start;
    io::Document document = io::read_document(path);
    SourceFile& source_file = loaded.sources.emplace_back(SourceFile{path, {}});
    loaded.request.tables.add_folder_of(path);
    if (const auto* const catalog = std::get_if<io::Catalog>(&document)) {
        load_creature(loaded, *catalog, users_start);
    } else if (!loaded.request.creature.empty()) {
        throw InputError(fmt::format("{} is not Lenia's JSON; leave out --creature", path.string()));
    } else if (auto* const pattern = std::get_if<io::Pattern>(&document)) {
        const io::PatternSource source{.file = path};
        loaded.patterns.push_back({.source = source, .pattern = std::move(*pattern), .overrides_scene = true});
        for (std::optional<io::PatternSource>& of_channel : users_start.patterns) {
            of_channel = of_channel.value_or(source);
        }
    } else if (const auto* const array = std::get_if<io::CellArray>(&document)) {
        load_array(loaded, *array, users_start);
    } else if (const auto* const image = std::get_if<io::Image>(&document)) {
        load_main_image(loaded, *image, users_start);
    } else if (const auto* const replay = std::get_if<io::Replay>(&document)) {
        loaded.scene = replay->scene;
        loaded.generations_to_replay = replay->generation;
        source_file.continued_by = ".png";
    } else if (const auto* const checkpoint = std::get_if<io::Checkpoint>(&document)) {
        loaded.scene = checkpoint->scene;
        loaded.checkpoint = *checkpoint;
        source_file.continued_by = ".clife";
    } else if (const auto* const rule_file = std::get_if<io::HeldRuleFile>(&document)) {
        const std::shared_ptr<const RuleTree> table = loaded.request.tables.compile(*rule_file);
        std::vector<StatedSetting>& settings = loaded.request.settings;
        if (!states(settings, find_setting("rule"))) {
            settings.push_back({"rule", table->name, path.string(), table});
        }
    } else if (const auto* const program = std::get_if<RuleProgram>(&document)) {
        if (!states(loaded.request.settings, find_setting("rule"))) {
            loaded.request.settings.push_back({"rule", program->text, path.string()});
        }
    } else {
        loaded.scene = std::get<io::SceneFile>(document);
        loaded.scene_folder = path.parent_path();
    }
    return users_start;
}

/// A pattern replaces the scene's in its channel. An image or stored cells replace, or are replaced by, all that there
/// was.
io::Start laid_over(const io::Start& users, io::Start scenes) {
    if (!users.image.empty() || users.stored_cells ||
        (users.has_patterns() && (!scenes.image.empty() || scenes.stored_cells))) {
        return users;
    }
    for (int channel = 0; channel < channel_count; ++channel) {
        if (users.patterns[channel]) {
            scenes.patterns[channel] = users.patterns[channel];
        }
    }
    return scenes;
}

void load_stored_cells(LoadedRequest& loaded) {
    const std::string& bytes = *loaded.start.stored_cells;
    if (loaded.image || !loaded.patterns.empty()) {
        throw InputError("a scene with a start under [painting] takes no pattern or image; leave out one of them");
    }
    if (io::is_checkpoint(bytes)) {
        loaded.stored_cells =
            std::get<io::Checkpoint>(io::read_document(std::make_shared<io::Input>("the scene's start", bytes), {}));
    }
    if (!loaded.stored_cells || !loaded.stored_cells->header.has_cells) {
        throw InputError("the start under [painting] holds no cells");
    }
    loaded.generations_to_replay = std::max(loaded.generations_to_replay, loaded.stored_cells->header.generation);
}

/// Each file is read once, since standard input cannot be read twice.
void load_start(LoadedRequest& loaded, const io::Start& users_start) {
    std::vector<LoadedPattern>& patterns = loaded.patterns;
    for (int channel = 0; channel < channel_count; ++channel) {
        if (const std::optional<io::PatternSource>& source = loaded.start.patterns[channel]) {
            auto found = std::ranges::find(patterns, *source, &LoadedPattern::source);
            if (found == patterns.end()) {
                const bool is_users = users_start.patterns[channel].has_value();
                found = patterns.insert(found, {.source = *source,
                                                .pattern = read_pattern_source(*source, is_users),
                                                .overrides_scene = is_users});
            }
            found->channels.push_back(channel);
        }
    }
    std::erase_if(patterns, [](const LoadedPattern& one) { return one.channels.empty(); });

    if (!loaded.start.image.empty() && loaded.start.has_patterns()) {
        throw InputError("a world starts from an image or from patterns, not from both");
    }
    if (!loaded.start.image.empty() && !loaded.image) {
        loaded.image = read_image(loaded.start.image);
    }
    if (loaded.start.stored_cells) {
        load_stored_cells(loaded);
    }
}

void list_files(const io::Start& start, std::vector<SourceFile>& sources) {
    for (const std::optional<io::PatternSource>& pattern : start.patterns) {
        if (pattern && !pattern->file.empty()) {
            sources.push_back({pattern->file, {}});
        }
    }
    if (!start.image.empty()) {
        sources.push_back({start.image, {}});
    }
}

/// Whatever its name says.
bool holds_picture(const std::filesystem::path& file) {
    if (std::error_code ignored; !is_regular_file(file, ignored)) {
        return false;
    }
    io::Input input(file);
    return io::is_png(input.peek(16)) || io::is_jpeg(input.peek(16));
}

void load_stencils(LoadedRequest& loaded) {
    const auto load = [&](io::StencilSources::Source users, const io::StencilSources::Source& scenes, bool is_mask) {
        users.is_inverted = users.file.empty() ? users.is_inverted : loaded.request.inverts;
        io::StencilSources::Source source = users.empty() ? scenes : users;
        if (io::is_video_name(source.file) && !holds_picture(source.file)) {
            source.video = std::exchange(source.file, {});
        }
        if (!source.video.empty()) {
            loaded.sources.push_back({source.video, {}});
        } else if (!source.file.empty()) {
            loaded.sources.push_back({source.file, {}});
            const io::Image image = read_image(source.file);
            Bitmap picture{image.size, is_mask && image.decode_opacity ? image.decode_opacity() : std::vector<Rgb>{}};
            if (picture.pixels.empty()) {
                picture.pixels = image.decode();
            }
            if (!is_mask && source.is_inverted) {
                picture.invert();
            }
            source.picture = std::make_shared<const Bitmap>(std::move(picture));
        }
        return source;
    };
    const io::StencilSources& users = loaded.request.stencils;
    loaded.stencils = {load(users.mask, loaded.scene.stencils.mask, true),
                       load(users.emit, loaded.scene.stencils.emit, false),
                       load(users.map, loaded.scene.stencils.map, false)};
}

/// Finds the table of each rule that names one, except a pattern's rule that is overridden.
void load_tables(LoadedRequest& loaded) {
    io::TableSearch& search = loaded.request.tables;
    for (const LoadedPattern& one : loaded.patterns) {
        search.held.insert(search.held.end(), one.pattern.rule_files.begin(), one.pattern.rule_files.end());
        search.add_folder_of(one.source.file);
    }
    for (LoadedPattern& one : loaded.patterns) {
        if (!loaded.overrides_rule_of(one) && (one.overrides_scene || loaded.scene_folder)) {
            io::TableSearch own{.rule_path = search.rule_path};
            own.add_folder_of(one.source.file);
            own.add_folder_of(loaded.request.file);
            own.find_table(one.pattern);
        }
    }
    if (loaded.scene_folder) {
        loaded.scene.for_each_rule([&](const StatedSetting& rule) {
            if (io::names_program_file(rule.text)) {
                loaded.sources.push_back({*loaded.scene_folder / io::rule_file_in(rule.text), {}});
            }
        });
        search.find_tables(loaded.scene, *loaded.scene_folder);
    }
    for (StatedSetting& setting : loaded.request.settings) {
        if (const std::string_view file = io::rule_file_in(setting.text); !file.empty()) {
            loaded.sources.push_back({file, {}});
        }
        reading_at(setting.place, [&] { search.find_table(setting); });
    }
}

void check_rule_path(const std::filesystem::path& folder) {
    if (std::error_code ignored; !folder.empty() && !std::filesystem::is_directory(folder, ignored)) {
        throw InputError(fmt::format("--rule-path: {} is not a folder", in_quotes(folder.string())));
    }
}

} // namespace

bool LoadedRequest::overrides_rule_of(const LoadedPattern& pattern) const {
    return std::ranges::all_of(pattern.channels, [&](int channel) {
        const auto states_rule = [&](std::span<const StatedSetting> stated) {
            return states(stated, find_setting("rule")) || states(stated, rule_setting(channel));
        };
        return states_rule(request.settings) || (!pattern.overrides_scene && states_rule(scene.settings));
    });
}

LoadedRequest load_files(const Request& request) {
    check_rule_path(request.tables.rule_path);
    if (request.file.empty() && !request.creature.empty()) {
        throw InputError("--creature picks from a catalog, and none is built in; give Lenia's JSON as FILE");
    }
    LoadedRequest loaded{.request = request};
    io::Start users_start = request.file.empty() ? request.start : load_main_file(loaded);
    if (request.array) {
        load_array(loaded, *request.array, users_start);
    }
    users_start.inverts_image = users_start.inverts_image || (request.inverts && !users_start.image.empty());
    if (request.inverts && users_start.image.empty() && request.stencils.empty()) {
        throw InputError("--invert needs a picture: give --image, --mask, --emit or --map");
    }
    if (!request.preset.empty()) {
        if (!loaded.scene.settings.empty()) {
            throw InputError(fmt::format("{} holds a scene of its own; leave out --preset", request.file.string()));
        }
        const Preset preset = find_preset(request.preset);
        loaded.scene = preset.scene;
        loaded.request.preset = preset.name;
        if (!preset.file.empty()) {
            loaded.scene_folder = preset.file.parent_path();
            loaded.sources.push_back({preset.file, {}});
        }
    }
    list_files(users_start, loaded.sources);
    list_files(loaded.scene.start, loaded.sources);
    loaded.start = laid_over(users_start, loaded.scene.start);
    if (!loaded.checkpoint) {
        load_start(loaded, users_start);
    } else if (users_start != io::Start{}) {
        throw InputError(
            fmt::format("{} is a checkpoint with cells of its own; leave out --red, --green, --blue and --image",
                        request.file.string()));
    }
    load_tables(loaded);
    load_stencils(loaded);
    if (loaded.scene.has_first_frames && !loaded.stencils.has_videos()) {
        loaded.notices.push_back(fmt::format(
            "{} holds only the first frame of its video; to go on with that, give its --mask, --emit or --map again",
            request.file.string()));
    }
    if (!request.sound.empty()) {
        loaded.sources.push_back({request.sound, {}});
        loaded.loudnesses = reading_at("--audio", [&] { return io::measure_sound(request.sound); });
    }
    return loaded;
}

} // namespace chromalife
