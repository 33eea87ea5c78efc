#include "formats/streams/output_file.hpp"

#include "core/base/stopwatch.hpp"
#include "core/base/text.hpp"
#include "system/platform/interrupts.hpp"

#include <fmt/format.h>

#include <cstring>
#include <optional>
#include <random>

namespace chromalife::io {
namespace {

namespace fs = std::filesystem;

/// A link is kept, and what it points to is replaced.
fs::path behind_links(fs::path path) {
    std::error_code error;
    for (int hops = 0; hops < 40 && fs::is_symlink(path, error); ++hops) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

} // namespace

OutputFile::OutputFile(fs::path target) : target_(std::move(target)), working_(target_) {
    std::error_code error;
    const fs::file_status old = fs::status(target_, error);
    if (fs::is_directory(old) || !target_.has_filename()) {
        fail("it is a folder");
    }
    if (error && old.type() != fs::file_type::not_found) {
        fail(error.message());
    }
    if (fs::is_regular_file(old) && !platform::open_file(target_, platform::Access::write)) {
        fail(std::strerror(errno));
    }
    // A device or a pipe cannot be replaced, only written.
    is_temporary_ = !fs::is_other(old);
    if (is_temporary_) {
        working_ =
            behind_links(target_).replace_filename(fmt::format(".chromalife-{:08x}.tmp", std::random_device()()));
    }
    file_ = platform::open_file(working_, is_temporary_ ? platform::Access::create : platform::Access::write);
    if (!file_) {
        errno == ENOENT ? fail("its folder does not exist") : fail_with_errno();
    }
    if (!is_temporary_) { // Or closing it would wait for a reader that has stalled.
        std::setvbuf(file_.get(), nullptr, _IONBF, 0);
    }
    if (fs::is_regular_file(old)) {
        fs::permissions(working_, old.permissions(), error);
    }
}

OutputFile::~OutputFile() {
    file_.reset();
    if (std::error_code ignored; is_temporary_) {
        fs::remove(working_, ignored);
    }
}

void OutputFile::fail(std::string_view reason) const {
    throw Error(fmt::format("cannot write {}: {}", target_.string(), reason));
}

void OutputFile::fail_with_errno() const {
    if (errno == EINTR) {
        throw Interrupted(target_);
    }
    fail(errno == EPIPE ? "its reader has left" : std::strerror(errno));
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
        fail_with_errno();
    }
}

void OutputFile::commit_as(const fs::path& path) {
    if (!platform::sync_file(file_.get())) {
        fail_with_errno();
    }
    file_.reset();
    if (is_temporary_) {
        const fs::path destination = fs::absolute(behind_links(path));
        std::error_code error;
        fs::rename(working_, destination, error);
        if (error) {
            fail(error.message());
        }
        is_temporary_ = false;
        platform::sync_folder(destination.parent_path());
    }
}

void write_file(const fs::path& path, const std::function<void(const ByteSink&)>& write, OnInterrupt on_interrupt) {
    const int earlier_interrupts = platform::interrupt_count();
    std::optional<Stopwatch> since_interrupt;
    OutputFile file(path);
    write([&](std::string_view bytes) {
        if (!since_interrupt && on_interrupt == OnInterrupt::give_up &&
            platform::interrupt_count() > earlier_interrupts) {
            since_interrupt.emplace();
        }
        if (platform::is_told_to_give_up() || (since_interrupt && since_interrupt->seconds() > 1)) {
            throw Interrupted(path);
        }
        file.write(bytes);
    });
    file.commit();
}

std::string extension_of(const fs::path& path) {
    return lowercase(path.extension().string());
}

void check_writable(const fs::path& path) {
    try {
        // Opening and closing a pipe would end its reader's input.
        if (std::error_code ignored; !fs::is_fifo(path, ignored)) {
            const OutputFile trial(path);
        }
    } catch (const Error& error) {
        throw InputError(error.what());
    }
}

fs::path scratch_path(const fs::path& beside) {
    std::error_code ignored;
    return beside.empty() || fs::is_other(beside, ignored)
               ? unused_path(fs::temp_directory_path(ignored) / "chromalife")
               : beside;
}

fs::path unused_path(const fs::path& path) {
    fs::path candidate = path;
    std::error_code ignored;
    for (int number = 2; fs::exists(fs::symlink_status(candidate, ignored)); ++number) {
        candidate.replace_filename(fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
    }
    return candidate;
}

} // namespace chromalife::io
