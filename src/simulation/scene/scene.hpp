#pragma once

#include "formats/document.hpp"
#include "simulation/scene/request.hpp"

namespace chromalife {

/// How a world came about, as saved files tell it.
struct Scene {
    /// The present ones.
    Settings settings;
    /// Empty if no scene leads to the world's present state: the library has written its cells, say.
    std::optional<io::Start> start;
    Timeline timeline;
};

struct PlacedPattern {
    io::Pattern pattern;
    std::vector<int> channels;
    /// Where its first cell goes.
    Point corner;
    /// Whether it lies where its tree says instead, and is never gone through cell by cell.
    bool lies_as_its_tree = false;
};

/// A scene with all that it takes to make its first cells. They come from the patterns, the image or the checkpoint,
/// and with none of those from the soup.
struct ResolvedScene : Scene {
    /// What it was resolved from.
    Request request;
    std::vector<SourceFile> sources;
    std::vector<PlacedPattern> patterns;
    std::optional<io::Image> image;
    /// Its cells stream in, so they can be used only once.
    std::optional<io::Checkpoint> checkpoint;
    /// The generation to go to before anything is shown: the one that a picture showed, or the last that is skipped.
    std::int64_t replay_end = 0;
    std::optional<io::NextScene> next;
    /// Of a journal: how many of the keyframes to come are its past. They are replayed once, and do not come again.
    std::size_t bygone_keyframes = 0;
    bool inverts_image = false;
    /// Whether any mask has yet to act on the first cells.
    bool has_new_mask = false;
    /// Whether a seed had to be drawn, and makes a difference.
    bool drew_seed = false;
    /// Whether it is a torus only because it starts from arrays.
    bool is_torus_of_arrays = false;
    /// Whether it is a pattern that was opened to be studied.
    bool is_for_study = false;
    /// Whether the user or the scene says how the world is to be fitted into a frame.
    bool states_fit = false;
    /// What the user should know about its files.
    std::vector<std::string> notices;

    [[nodiscard]] std::int64_t first_generation() const { return checkpoint ? checkpoint->header.generation : 0; }
    [[nodiscard]] std::int64_t first_shown_generation() const { return std::max(first_generation(), replay_end); }
};

/// Loads a request's files, merges its settings and places its patterns. Whatever is wrong with it throws an InputError
/// here, before the world takes any memory, but for damage in the body of an image or checkpoint.
[[nodiscard]] ResolvedScene resolve(const Request& request);
/// The start of a request under other settings, which take the place of all that it states.
[[nodiscard]] Request restated(Request request, const Settings& settings);

} // namespace chromalife
