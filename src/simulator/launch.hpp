#pragma once

#include "io/document.hpp"
#include "simulator/runner.hpp"

namespace chromalife {

/// What the user asked for. Each part overrides the ones before it.
struct Request {
    std::string preset;
    /// A pattern, image, scene or checkpoint.
    std::filesystem::path file;
    io::Start start;
    std::vector<io::StatedSetting> settings;
};

/// How a world came about, as saved files tell it.
struct Scene {
    Settings settings;
    /// Empty if no scene leads to the world's present state: it has been edited, say.
    std::optional<io::Start> start;
};

/// A request with its files read, its settings resolved and its patterns given their places.
/// All that can be wrong with it is found here, before the world takes any memory.
class Launch {
public:
    explicit Launch(const Request& request);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// Whether a seed had to be drawn, and makes a difference.
    [[nodiscard]] bool drew_seed() const { return drew_seed_; }
    /// The generations from the start to the state that a picture showed.
    [[nodiscard]] std::int64_t generations_to_replay() const { return generations_to_replay_; }

    [[nodiscard]] Runner start(const EngineOptions& options, gl::LazyContext& context) const;
    /// The same in an engine that can become this world. A checkpoint can be started only once, as it streams in.
    void restart(Engine& engine) const;
    [[nodiscard]] bool is_checkpoint() const { return checkpoint_.has_value(); }

private:
    struct Placed {
        io::PatternSource source;
        io::Pattern pattern;
        std::vector<int> channels;
        /// Whether the user gave it, rather than a scene.
        bool overrides_scene;
        Point corner;
    };

    io::SceneFile open_file(const std::filesystem::path& path, io::Start& users_start);
    void read_start(io::Start& start, const io::Start& users_start);
    [[nodiscard]] Draft draft(const io::SceneFile& scene, const Request& request) const;
    void state_patterns(Draft& draft, bool overriding) const;
    void find_places(const Draft& draft);
    void check_resumable(const io::SceneFile& scene);
    [[nodiscard]] World world_to_sow() const;
    void fill(Engine& engine) const;

    Scene scene_;
    bool drew_seed_ = false;
    std::int64_t generations_to_replay_ = 0;
    std::vector<Placed> patterns_;
    std::optional<io::Image> image_;
    std::optional<io::Checkpoint> checkpoint_;
    World checkpoint_world_;
};

} // namespace chromalife
