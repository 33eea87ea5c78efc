#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

/// The folder in which windows keep unsaved work: a .clife or a .toml for each piece, with a PNG of the same name.
/// Several windows may share it, since each writes only files that it has named itself.
namespace chromalife::io {

struct RecentWork {
    std::filesystem::path file;
    std::filesystem::file_time_type written;
    std::uintmax_t bytes;

    [[nodiscard]] bool has_cells() const { return file.extension() == ".clife"; }
    /// When it was begun, as "12-31 17:46".
    [[nodiscard]] std::string when() const;
    bool operator==(const RecentWork&) const = default;
};

inline constexpr std::chrono::days recent_work_lifetime{30};
/// The limit for each kind of file, so that trying out settings pushes no drawing out.
inline constexpr int most_recent_files = 100;
inline constexpr std::uintmax_t most_recent_bytes = 1 << 30;

/// A name of the present time and a random number, which no other window will choose.
[[nodiscard]] std::string new_recent_name(std::string_view extension);
/// The latest first. Files with other names are not its business.
[[nodiscard]] std::vector<RecentWork> list_recent_work(const std::filesystem::path& folder);
/// Removes what is past the limits, oldest first, and what killed writers have left. It spares all of the last hour.
void prune_recent_work(const std::filesystem::path& folder);

/// Where the picture of a piece of work or of a preset is, if it has any.
[[nodiscard]] inline std::filesystem::path picture_beside(std::filesystem::path file) {
    return file.replace_extension(".png");
}

} // namespace chromalife::io
