#pragma once

#include "system/platform/files.hpp"

#include <cstdint>
#include <span>
#include <string>

namespace chromalife::io {

inline constexpr std::int64_t max_input_bytes = std::int64_t{1} << 30;

/// The bytes of a file, or of standard input if it is named "-". A gzipped one is unpacked on the way.
class Input {
public:
    explicit Input(const std::filesystem::path& path);
    /// Reads `bytes` as if they were a file's.
    Input(std::string name, std::string bytes);
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;

    /// For messages.
    [[nodiscard]] const std::string& name() const { return name_; }

    /// The next bytes, left in place. There are fewer than `count` only at the end.
    [[nodiscard]] std::string_view peek(std::size_t count);
    void skip(std::size_t count) { position_ += count; }
    /// All that is left. Throws an InputError as soon as that is more than `most` bytes.
    [[nodiscard]] std::string read_rest(std::int64_t most = max_input_bytes);

private:
    static constexpr std::size_t block_bytes = 1 << 18;
    struct Inflater;

    void start();
    void start_unpacking(std::string first_bytes);
    void check_size(std::int64_t bytes, std::int64_t most) const;
    std::size_t read_file(std::span<char> bytes);
    std::size_t read_unpacked(std::span<char> bytes);

    std::string name_;
    platform::File file_;
    std::shared_ptr<Inflater> inflater_;
    /// What the file says it holds, where it says: enough to refuse it without reading it.
    std::int64_t announced_bytes_ = 0;
    std::string buffer_;
    std::size_t position_ = 0;
};

} // namespace chromalife::io
