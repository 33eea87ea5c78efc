#pragma once

#include "base/bytes.hpp"
#include "platform/files.hpp"

namespace chromalife::io {

/// A file that appears whole or not at all. It is written beside its target, then synced and renamed over it.
class OutputFile {
public:
    /// Throws an Error if the target cannot be written.
    explicit OutputFile(std::filesystem::path target);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    /// Without a commit, the target stays as it was.
    ~OutputFile();

    [[nodiscard]] const std::filesystem::path& target() const { return target_; }
    /// Where the bytes go until then, for another program to write them.
    [[nodiscard]] const std::filesystem::path& working_path() const { return working_; }

    void write(std::string_view bytes);
    [[nodiscard]] ByteSink sink() {
        return [this](std::string_view bytes) { write(bytes); };
    }

    void commit() { commit_as(target_); }
    /// `path` is in the target's folder.
    void commit_as(const std::filesystem::path& path);

private:
    [[noreturn]] void fail(std::string_view reason) const;

    std::filesystem::path target_;
    std::filesystem::path working_;
    bool is_temporary_ = false;
    platform::File file_;
};

/// Calls `write(ByteSink)` for the contents.
template <typename Write>
void write_file(const std::filesystem::path& path, Write write) {
    OutputFile file(path);
    write(file.sink());
    file.commit();
}

/// In lowercase, with its dot. It picks the format.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

/// Throws an InputError unless `path` could be written now. It leaves nothing behind.
void check_writable(const std::filesystem::path& path);

/// `path`, or if that is taken the first free one of NAME-2.EXT, NAME-3.EXT, ...
[[nodiscard]] std::filesystem::path unused_path(const std::filesystem::path& path);

} // namespace chromalife::io
