#pragma once

#include "core/base/bytes.hpp"
#include "system/platform/files.hpp"

#include <chromalife/error.hpp>

#include <functional>

namespace chromalife::io {

/// A write that was given up because of a signal.
class Interrupted : public Error {
public:
    explicit Interrupted(const std::filesystem::path& target) : Error("interrupted, so gave up " + target.string()) {}
};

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

    /// Whether it is a pipe or a device, which gets its bytes as they come and cannot seek.
    [[nodiscard]] bool is_stream() const { return working_ == target_; }

    void write(std::string_view bytes);

    void commit() { commit_as(target_); }
    /// `path` is in the target's folder.
    void commit_as(const std::filesystem::path& path);

private:
    [[noreturn]] void fail(std::string_view reason) const;
    [[noreturn]] void fail_with_errno() const;

    std::filesystem::path target_;
    std::filesystem::path working_;
    bool is_temporary_ = false;
    platform::File file_;
};

/// What becomes of a file when the user interrupts while it is being written.
enum class OnInterrupt {
    /// It is given up, unless it is done within a second.
    give_up,
    /// It is what an interrupted run leaves, so it is given up only if the user insists.
    finish,
};

/// Calls `write` for the contents.
void write_file(const std::filesystem::path& path, const std::function<void(const ByteSink&)>& write,
                OnInterrupt on_interrupt = OnInterrupt::give_up);

/// In lowercase, with its dot. It picks the format.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

/// Throws an InputError unless `path` could be written now. It leaves nothing behind.
void check_writable(const std::filesystem::path& path);

/// A target for an OutputFile that is never committed, and so serves as scratch space: beside a file that is to be
/// written, or without one among the system's temporary files.
[[nodiscard]] std::filesystem::path scratch_path(const std::filesystem::path& beside = {});

/// `path`, or if that is taken the first free one of NAME-2.EXT, NAME-3.EXT, ...
[[nodiscard]] std::filesystem::path unused_path(const std::filesystem::path& path);

} // namespace chromalife::io
