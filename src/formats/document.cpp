#include "formats/document.hpp"

#include "core/base/text.hpp"
#include "core/programs/program.hpp"
#include "core/rules/rule_file.hpp"
#include "formats/archive.hpp"
#include "formats/foreign_formats.hpp"
#include "formats/npy.hpp"
#include "formats/patterns/apgcode.hpp"
#include "formats/patterns/embedded_rule.hpp"
#include "formats/table_search.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::io {
namespace {

constexpr const char* scene_note = "chromalife scene";
constexpr const char* generation_note = "chromalife generation";
constexpr const char* settings_only_note = "chromalife settings";

/// A picture or checkpoint may come from anyone, so its scene is not allowed to open other files.
SceneFile read_inner_scene(const std::string& name, const std::string& text) {
    SceneFile scene = read_scene(TextFile(name + " (its scene)", text), {});
    bool names_file = scene.start.names_files() || scene.stencils.names_files() || scene.next;
    scene.for_each_rule([&](const StatedSetting& rule) {
        names_file = names_file || (!rule.table && !rule_file_in(rule.text).empty());
    });
    if (names_file) {
        throw InputError(fmt::format("{}: the scene in it names a file, which only a scene file may do", name));
    }
    return scene;
}

Document read_picture(Image image) {
    const auto scene = image.notes.find(scene_note);
    const auto generation = image.notes.find(generation_note);
    if (scene == image.notes.end() || generation == image.notes.end()) {
        return image;
    }
    Replay replay{read_inner_scene(image.name, scene->second), 0, image};
    try {
        replay.generation = parse_integer(generation->second, 0, max_generation);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: its generation {}", image.name, error.what()));
    }
    return replay;
}

Document read_archive(Input& input, const std::string& member) {
    return std::visit([](auto held) -> Document { return held; }, read_zip(input.name(), input.read_rest(), member));
}

} // namespace

Document read_document(const std::filesystem::path& path) {
    if (stands_for_apgcode(path)) {
        return read_pattern(path.string(), path.string());
    }
    if (const std::filesystem::path archive = archive_around(path); !archive.empty()) {
        if (Input input(archive); is_zip(input.peek(4))) {
            return read_archive(input, path.lexically_relative(archive).generic_string());
        }
    }
    return read_document(std::make_shared<Input>(path), path.parent_path());
}

Document read_document(const std::shared_ptr<Input>& input, const std::filesystem::path& folder) {
    const std::string& name = input->name();
    const std::string_view start = input->peek(4096);
    if (is_checkpoint(start)) {
        const CheckpointHeader header = read_checkpoint_header(*input);
        return Checkpoint{read_inner_scene(name, header.scene), header, input};
    }
    if (is_png(start)) {
        return read_picture(read_png(name, input->read_rest()));
    }
    if (is_jpeg(start)) {
        return read_jpeg(name, input->read_rest());
    }
    if (is_npy(start)) {
        CellArray array = read_npy(name, input->read_rest());
        return array.channels.size() == 1 ? Document(std::move(array.channels[0])) : std::move(array);
    }
    if (is_zip(start)) {
        return read_archive(*input, "");
    }
    refuse_foreign_format(name, start);
    const auto text = std::make_shared<const TextFile>(name, input->read_rest());
    if (is_program(text->text()) || (names_program_file(name) && !is_scene(text->text()))) {
        return read_program(text->text(), text->name());
    }
    if (is_rule_file(text->text())) {
        if (has_pattern_beside_rule(text)) {
            return read_pattern(text);
        }
        return HeldRuleFile{std::filesystem::path(name).filename().string(), text};
    }
    if (is_catalog(text->text())) {
        return read_catalog(*text);
    }
    if (is_scene(text->text()) && !opens_as_pattern(text->text())) {
        return read_scene(*text, folder);
    }
    return read_pattern(text);
}

std::map<std::string, std::string> replay_notes(const std::string& scene, std::int64_t generation) {
    return {{scene_note, scene}, {generation_note, std::to_string(generation)}};
}

std::map<std::string, std::string> settings_note(const std::string& scene) {
    return {{settings_only_note, scene}};
}

std::optional<SceneFile> settings_in(const Image& image) {
    const auto note = image.notes.find(settings_only_note);
    return note == image.notes.end() ? std::nullopt : std::optional(read_inner_scene(image.name, note->second));
}

} // namespace chromalife::io
