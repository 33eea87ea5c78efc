#pragma once

#include "core/settings/timeline.hpp"
#include "formats/streams/text_file.hpp"

#include <filesystem>

namespace chromalife::io {

/// docs/internals/formats.md says what each version has.
inline constexpr int scene_version = 5;

/// The limit for a whole scene: its painting, its pictures, and a table of the largest size for each channel.
inline constexpr std::size_t max_scene_bytes = 26 << 20;
inline constexpr std::size_t max_bytes_above_sections = 1 << 20;
inline constexpr std::size_t max_stored_picture_bytes = 12 << 20;
/// The limit for a scene's edits, before they are packed.
inline constexpr std::size_t max_edit_bytes = 32 << 20;
inline constexpr std::size_t max_stored_cells_bytes = 8 << 20;
/// The generations that a setting of the world may follow a sound track for.
inline constexpr std::size_t most_pulsed_generations = 150'000;
/// These start the sections at a scene's end that may be large.
inline constexpr std::string_view painting_heading = "\n[painting]\n";
inline constexpr std::string_view pictures_heading = "\n[pictures]\n";
inline constexpr std::string_view tables_heading = "\n[tables]\n";

/// A pattern in a file of its own, or written out in the scene.
struct PatternSource {
    std::filesystem::path file;
    std::string text;
    /// In place of a file or a text: one channel of an array, which no scene can name.
    std::optional<int> part_of_array;
    bool operator==(const PatternSource&) const = default;
};

/// What the first generation is made from. With none of these, it is the soup.
struct Start {
    PerChannel<std::optional<PatternSource>> patterns;
    std::filesystem::path image;
    bool inverts_image = false;
    /// A checkpoint, which may be of any generation. It stands in for a start that was painted on, where that would
    /// have to be named as a file or cannot be told at all.
    std::shared_ptr<const std::string> stored_cells;

    /// A world with no cell in it, whatever its density.
    [[nodiscard]] static Start empty() {
        const PatternSource nothing{.text = "x = 0, y = 0\n!\n"};
        return {.patterns = {nothing, nothing, nothing}};
    }
    [[nodiscard]] bool has_patterns() const { return patterns != decltype(patterns){}; }
    [[nodiscard]] bool names_files() const;
    bool operator==(const Start&) const = default;
};

/// The pictures for a world's stencils: each a file, a video, or else as a world has stored it.
struct StencilSources {
    struct Source {
        std::filesystem::path file;
        std::shared_ptr<const Bitmap> picture;
        bool is_inverted = false;
        /// Loading finds out whether the file is one.
        std::filesystem::path video;

        [[nodiscard]] bool names_file() const { return !file.empty() || !video.empty(); }
        [[nodiscard]] bool empty() const { return !names_file() && !picture; }
    };
    Source mask;
    Source emit;
    Source map;

    [[nodiscard]] bool empty() const { return mask.empty() && emit.empty() && map.empty(); }
    [[nodiscard]] bool names_files() const { return mask.names_file() || emit.names_file() || map.names_file(); }
    [[nodiscard]] bool has_videos() const { return !mask.video.empty() || !emit.video.empty() || !map.video.empty(); }
    [[nodiscard]] Source& operator[](StencilKind kind) { return this->*members.at(static_cast<std::size_t>(kind)); }
    [[nodiscard]] const Source& operator[](StencilKind kind) const {
        return this->*members.at(static_cast<std::size_t>(kind));
    }

private:
    static constexpr std::array members{&StencilSources::mask, &StencilSources::emit, &StencilSources::map};
};

[[nodiscard]] StencilSources sources_of(const Stencils& stencils);

/// Where a film goes on after a scene.
struct NextScene {
    std::filesystem::path file;
    /// The seconds that the scene lasts until then.
    double after;
};

struct SceneFile {
    std::vector<StatedSetting> settings;
    Start start;
    std::string description;
    std::string credit;
    /// Those of the world, and those of the view. Each are in the order of their generations, but for any with a time.
    std::vector<Keyframe> keyframes;
    std::vector<Keyframe> view_keyframes;
    std::vector<Pulse> pulses;
    /// The generation at time 0.
    std::int64_t skip = 0;
    StencilSources stencils;
    /// Whether some of those are only the first frames of videos.
    bool has_first_frames = false;
    /// As Script::video_speed.
    std::optional<double> video_speed;
    /// If it states one.
    std::optional<int> version;
    std::optional<NextScene> next;

    /// Goes through the rules among its settings and keyframes.
    void for_each_rule(const std::function<void(StatedSetting&)>& visit);
};

/// The world that a scene starts with, by itself. Throws an InputError if its settings do not go together.
[[nodiscard]] World world_of(const SceneFile& scene);
/// The same, once the keyframes up to and with a generation have applied.
[[nodiscard]] World world_at(const SceneFile& scene, std::int64_t generation);

/// Whether a [[pulse]] may name a setting.
[[nodiscard]] bool can_pulse(const Setting& setting);

/// Whether a text reads as a scene rather than a pattern.
[[nodiscard]] bool is_scene(std::string_view text);

/// Whether a scene's text is short enough to be read.
[[nodiscard]] bool is_within_limits(std::string_view text);

/// The files that a scene names are relative to `folder`.
[[nodiscard]] SceneFile read_scene(const TextFile& file, const std::filesystem::path& folder);
/// Without a folder, as within another file, a stencil's video is written as its first frame.
[[nodiscard]] std::string write_scene(const Settings& settings, const Start& start, std::span<const Keyframe> keyframes,
                                      const std::optional<std::filesystem::path>& folder, const Script& script = {});
/// One [[pulse]] of such a text.
[[nodiscard]] std::string write_pulse(const Pulse& pulse);

} // namespace chromalife::io
