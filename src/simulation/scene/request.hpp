#pragma once

#include "formats/cell_array.hpp"
#include "formats/table_search.hpp"

namespace chromalife {

/// What the user asked for, still as names and texts. Each part overrides the ones before it.
struct Request {
    std::string preset;
    /// A pattern, image, scene or checkpoint.
    std::filesystem::path file;
    /// In place of a file.
    std::optional<io::CellArray> array;
    /// Which of the creatures in that file, if it is Lenia's JSON.
    std::string creature;
    io::Start start;
    io::StencilSources stencils;
    /// Whether the pictures that it names are to be inverted.
    bool inverts = false;
    std::vector<StatedSetting> settings;
    /// The generations to make before time 0.
    std::optional<std::int64_t> skip;
    /// The fewest generations to skip. A loop needs some before time 0, unless its world stands still.
    std::int64_t least_skip = 0;
    /// The seconds that the world stands still for, from time 0.
    double hold = 0;
    std::filesystem::path sound;
    /// Whether it is for a film that goes on to a scene's `next`.
    bool follows_cuts = false;
    /// Whether a pattern that comes without a scene is to be studied, and so has its live cells highlighted.
    bool is_for_study = false;
    /// Where its rules' tables are. Loading it adds its patterns and their folders.
    io::TableSearch tables;
};

/// A file that a request reads, or that its scene names.
struct SourceFile {
    std::filesystem::path path;
    /// The extension of an output that may replace this file, since it carries on all that the file holds: .clife for a
    /// checkpoint, and .png for a picture that replays. Otherwise empty.
    std::string_view continued_by;

    /// Whether writing `target` replaces it.
    [[nodiscard]] bool is_at(const std::filesystem::path& target) const;
    /// Whether writing `target` replaces it with anything but its continuation. `format` is the target's extension.
    [[nodiscard]] bool is_lost_to(const std::filesystem::path& target, std::string_view format) const {
        return continued_by != format && is_at(target);
    }
    /// Standard input may be a file too.
    [[nodiscard]] std::filesystem::path file() const { return path == "-" ? "/dev/stdin" : path; }
};

/// A flag, and option of the library, that is no setting: it says what to start from, where to find it, or when.
struct StartOption {
    std::string_view key;
    /// Stands for the value in help texts. A switch has none, and takes true, false or no value.
    std::string_view placeholder;
    std::string_view help;
    void (*state)(Request& request, const std::string& name);
};

[[nodiscard]] std::span<const StartOption> start_options();

/// Takes the start options and the settings, and passes over any other key. Their values are checked by resolve().
[[nodiscard]] Request request_of(std::span<const StatedSetting> options);
/// The same for a library, which takes the text of a pattern in place of any file's name, and keeps absolute paths.
[[nodiscard]] Request request_for(const std::filesystem::path& file, std::span<const StatedSetting> options);

} // namespace chromalife
