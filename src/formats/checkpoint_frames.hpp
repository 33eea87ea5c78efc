#pragma once

#include "core/base/bytes.hpp"
#include "engine/engine.hpp"
#include "formats/streams/input.hpp"

#include <bit>

/// The zstd frames that a checkpoint is made of. Each has a checksum.
namespace chromalife::io {

static_assert(std::endian::native == std::endian::little, "numbers are stored as they lie in memory");

class Packer {
public:
    explicit Packer(const ByteSink& sink);

    void write(std::string_view bytes, bool ends_frame = false);
    template <typename Value>
    void write_one(const Value& value) {
        write(bytes_of(std::span(&value, 1)));
    }

private:
    struct Stream;

    const ByteSink& sink_;
    std::shared_ptr<Stream> stream_;
};

/// One frame that states its size and has no checksum, as a scene holds them.
[[nodiscard]] std::string packed_frame(std::string_view bytes);
/// Nothing if it is damaged, or holds more than `most` bytes.
[[nodiscard]] std::optional<std::string> unpacked_frame(std::string_view frame, std::size_t most);

/// Throws an InputError that says that the checkpoint is `reason`.
[[noreturn]] void refuse_checkpoint(const Input& input, std::string_view reason);

/// Reads one frame.
class Unpacker {
public:
    explicit Unpacker(Input& input);

    [[nodiscard]] const Input& input() const { return input_; }
    [[noreturn]] void refuse_as_damaged(std::string_view sign) const;

    /// Fills `bytes` unless the frame ends first, and returns how many were read.
    std::size_t read_up_to(std::span<std::byte> bytes);
    template <typename Value>
    void read(std::span<Value> values) {
        if (read_up_to(std::as_writable_bytes(values)) != values.size_bytes()) {
            refuse_as_damaged("it holds less than its world");
        }
    }
    template <typename Value>
    [[nodiscard]] Value read_one() {
        Value value{};
        read(std::span(&value, 1));
        return value;
    }
    /// Refuses any trail that is neither unknown nor from 0 to 1. With an engine, it makes them fit to be written
    /// there.
    void read_trails(std::span<float> trails, const Engine* engine);
    /// How many of the trails read so far were unknown.
    [[nodiscard]] std::int64_t unknown_trails() const { return unknown_trails_; }
    /// Reaching the end is what checks the checksum.
    void expect_end();

private:
    struct Stream;

    Input& input_;
    std::shared_ptr<Stream> stream_;
    std::int64_t unknown_trails_ = 0;
};

} // namespace chromalife::io
