#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace chromalife::platform {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

enum class Access {
    read,
    /// Writes a file that exists, and leaves its contents.
    write,
    /// Writes a file that does not exist yet.
    create,
};

/// In binary mode, and never inherited by a child process. Null, with errno set, if it cannot be opened.
[[nodiscard]] File open_file(const std::filesystem::path& path, Access access);
/// A second handle on standard input, in binary mode.
[[nodiscard]] File open_standard_input();
/// Lets standard output take any bytes as they are.
void make_standard_output_binary();
/// Writes to it past the C library's buffer and lock, so a reader that has stalled cannot hold up the process's exit.
/// False if the reader has gone.
[[nodiscard]] bool write_standard_output(std::string_view bytes);

/// Keeps the place of each standard stream that is closed, or the next file opened would take it, and get its text.
void reserve_standard_streams();

/// Returns once a file's data is on the disk. False, with errno set, if it could not be put there.
[[nodiscard]] bool sync_file(std::FILE* file);
/// The same for a folder's entries, where the system can.
void sync_folder(const std::filesystem::path& folder);

[[nodiscard]] bool is_terminal(std::FILE* stream);

} // namespace chromalife::platform
