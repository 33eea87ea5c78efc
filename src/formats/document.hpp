#pragma once

#include "core/programs/program.hpp"
#include "formats/catalog.hpp"
#include "formats/cell_array.hpp"
#include "formats/checkpoint.hpp"
#include "formats/images/image.hpp"
#include "formats/patterns/pattern.hpp"
#include "formats/scene_file.hpp"

#include <variant>

namespace chromalife::io {

/// A picture that carries the scene and generation that it shows.
struct Replay {
    SceneFile scene;
    std::int64_t generation;
    Image image;
};

/// A checkpoint that has been read as far as its header.
struct Checkpoint {
    SceneFile scene;
    CheckpointHeader header;
    std::shared_ptr<Input> rest;

    /// The world whose cells it holds.
    [[nodiscard]] World world() const { return world_at(scene, header.generation); }
};

using Document =
    std::variant<Pattern, Image, SceneFile, Replay, Checkpoint, HeldRuleFile, Catalog, CellArray, RuleProgram>;

/// Reads whatever a file holds, going by its content. A path may lead on into a zip archive.
[[nodiscard]] Document read_document(const std::filesystem::path& path);
/// The files that a scene names are relative to `folder`.
[[nodiscard]] Document read_document(const std::shared_ptr<Input>& input, const std::filesystem::path& folder);

/// The text chunks that make a PNG a Replay.
[[nodiscard]] std::map<std::string, std::string> replay_notes(const std::string& scene, std::int64_t generation);
/// The text chunk for a picture that no scene leads to, which stays an Image.
[[nodiscard]] std::map<std::string, std::string> settings_note(const std::string& scene);
/// The scene in that chunk, if there is one.
[[nodiscard]] std::optional<SceneFile> settings_in(const Image& image);

} // namespace chromalife::io
