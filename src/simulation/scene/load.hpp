#pragma once

#include "formats/document.hpp"
#include "formats/video/sound.hpp"
#include "simulation/scene/request.hpp"

namespace chromalife {

struct LoadedPattern {
    io::PatternSource source;
    io::Pattern pattern;
    /// The channels that it goes to.
    std::vector<int> channels;
    /// Whether the user gave it, rather than a scene. If so, its rule and grid count for more than the scene's.
    bool overrides_scene;
};

/// A request, and what its preset and files hold. It has at most one of patterns, an image, stored cells and a
/// checkpoint.
struct LoadedRequest {
    Request request;
    /// The preset's, or the one in the file; empty if there is none.
    io::SceneFile scene;
    /// The folder of the scene, if that is a file of its own. No other scene may lead to a rule file.
    std::optional<std::filesystem::path> scene_folder;
    /// The scene's start, with the user's laid over it.
    io::Start start;
    std::vector<LoadedPattern> patterns;
    std::optional<io::Image> image;
    std::optional<io::Checkpoint> checkpoint;
    /// Those of the start. Unlike a checkpoint, they come before all of the scene's keyframes.
    std::optional<io::Checkpoint> stored_cells;
    /// The scene's, or the user's in their place. Each has its picture, or names its video.
    io::StencilSources stencils;
    std::optional<io::Loudnesses> loudnesses;
    /// The generation that a picture showed.
    std::int64_t generations_to_replay = 0;
    std::vector<SourceFile> sources;
    std::vector<std::string> notices;

    /// Whether it is a pattern to be studied.
    [[nodiscard]] bool is_for_study() const {
        return request.is_for_study && !patterns.empty() && request.preset.empty() && !scene_folder &&
               scene.settings.empty();
    }
    /// Whether each of a pattern's channels is given a rule that counts for more than its own.
    [[nodiscard]] bool overrides_rule_of(const LoadedPattern& pattern) const;
    /// Whether its cells were stored in the middle of videos, which it goes on with.
    [[nodiscard]] bool resumes_videos() const {
        return stencils.has_videos() &&
               ((checkpoint && scene.has_first_frames) || (stored_cells && scene.stencils.has_videos()));
    }
    /// Whether one of the scene's keyframes lies behind the checkpoint.
    [[nodiscard]] bool has_passed(const Keyframe& keyframe) const {
        return checkpoint && !keyframe.time && keyframe.generation <= checkpoint->header.generation;
    }
};

/// The first step of resolve(), and the only one that opens files.
[[nodiscard]] LoadedRequest load_files(const Request& request);

} // namespace chromalife
