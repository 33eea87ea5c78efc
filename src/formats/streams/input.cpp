#include "formats/streams/input.hpp"

#include "core/base/text.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <cstring>
#include <fstream>
#include <utility>

namespace chromalife::io {
namespace {

constexpr std::string_view gzip_magic = "\x1f\x8b";

/// A gzip file ends with the size of its contents, and nothing packs better than 1032 to 1.
std::int64_t announced_size(const std::filesystem::path& path, bool gzipped) {
    std::error_code error;
    const auto size = static_cast<std::int64_t>(std::filesystem::file_size(path, error));
    if (error || !gzipped) {
        return error ? 0 : size;
    }
    std::uint32_t unpacked = 0;
    std::ifstream(path, std::ios::binary).seekg(-4, std::ios::end).read(reinterpret_cast<char*>(&unpacked), 4);
    return unpacked <= 1032 * size ? unpacked : 0;
}

} // namespace

Input::Input(const std::filesystem::path& path)
    : name_(path == "-" ? "standard input" : path.string()),
      file_(path == "-" ? platform::open_standard_input() : platform::open_file(path, platform::Access::read)) {
    if (!file_) {
        throw InputError(fmt::format("cannot read {}: {}", name_, std::strerror(errno)));
    }
    start();
    announced_bytes_ = path == "-" ? 0 : announced_size(path, inflater_ != nullptr);
}

Input::Input(std::string name, std::string bytes) : name_(std::move(name)), buffer_(std::move(bytes)) {
    start();
}

void Input::start() {
    if (peek(gzip_magic.size()) == gzip_magic) {
        start_unpacking(std::exchange(buffer_, {}));
    }
}

std::size_t Input::read_file(std::span<char> bytes) {
    const std::size_t count = file_ ? std::fread(bytes.data(), 1, bytes.size(), file_.get()) : 0;
    if (file_ && std::ferror(file_.get()) != 0) {
        throw InputError(fmt::format("cannot read {}: {}", name_, std::strerror(errno)));
    }
    if (count < bytes.size()) {
        file_.reset(); // Windows cannot replace a file that is open, as a resumed checkpoint would be.
    }
    return count;
}

std::string_view Input::peek(std::size_t count) {
    if (buffer_.size() - position_ < count) {
        buffer_.erase(0, std::exchange(position_, 0));
        const std::size_t kept = buffer_.size();
        buffer_.resize(std::max(count, block_bytes));
        const std::span room = std::span(buffer_).subspan(kept);
        buffer_.resize(kept + (inflater_ ? read_unpacked(room) : read_file(room)));
    }
    return std::string_view(buffer_).substr(position_, count);
}

void Input::check_size(std::int64_t bytes, std::int64_t most) const {
    if (bytes > most) {
        throw InputError(fmt::format(
            "{} holds {} or more{}, which is past the limit of {}", name_, format_bytes(static_cast<double>(bytes)),
            inflater_ ? " once unpacked, unless it is cut short" : "", format_bytes(static_cast<double>(most))));
    }
}

std::string Input::read_rest(std::int64_t most) {
    check_size(announced_bytes_, most);
    // Collected in blocks, since a string that doubles would hold twice the limit before it is refused.
    std::vector<std::string> blocks;
    std::size_t total = 0;
    for (std::string_view block = peek(block_bytes); !block.empty(); block = peek(block_bytes)) {
        total += block.size();
        check_size(static_cast<std::int64_t>(total), most);
        blocks.emplace_back(block);
        skip(block.size());
    }
    std::string bytes;
    bytes.reserve(total);
    for (std::string& block : blocks) {
        bytes += std::exchange(block, {});
    }
    return bytes;
}

} // namespace chromalife::io
