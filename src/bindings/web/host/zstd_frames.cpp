// Frames of zstd (RFC 8878) without the library. The host unpacks any. Those that are written here hold only raw blocks
// and runs of one byte, which is enough for a drawing, and a link is deflated besides.
#include "bindings/web/host/host.hpp"
#include "formats/checkpoint_frames.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace chromalife::io {
namespace {

constexpr std::string_view frame_magic = "\x28\xb5\x2f\xfd";
constexpr unsigned has_checksum = 1 << 2;
constexpr unsigned is_single_segment = 1 << 5;
constexpr std::size_t most_in_block = 128 << 10;
enum BlockType : std::uint8_t { raw_block, run_block };

std::string little_endian(std::uint64_t value, std::size_t bytes) {
    return std::string(bytes_of<std::uint64_t>({&value, 1}).substr(0, bytes));
}

std::uint64_t number_in(std::string_view bytes) {
    std::uint64_t value = 0;
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
}

std::string checksum_of(std::string_view bytes) {
    return little_endian(XXH64(bytes.data(), bytes.size(), 0), 4);
}

std::string frame_of(std::string_view bytes, unsigned flags) {
    constexpr unsigned size_of_four_bytes = 2 << 6;
    constexpr unsigned window_of_one_block = (17 - 10) << 3;
    constexpr std::size_t shortest_run = 8;
    std::string frame = std::string(frame_magic) + little_endian(size_of_four_bytes | flags, 1) +
                        little_endian(window_of_one_block, 1) + little_endian(bytes.size(), 4);
    const auto add = [&](BlockType type, std::string_view block, bool is_last = false) {
        frame += little_endian(block.size() << 3 | type << 1 | (is_last ? 1 : 0), 3);
        frame += type == run_block ? block.substr(0, 1) : block;
    };
    for (std::size_t first = 0; first < bytes.size(); first += most_in_block) {
        const std::string_view piece = bytes.substr(first, most_in_block);
        std::size_t written = 0;
        for (std::size_t at = 0, end = 0; at < piece.size(); at = end) {
            end = std::min(piece.find_first_not_of(piece[at], at), piece.size());
            if (end - at >= shortest_run) {
                if (at > written) {
                    add(raw_block, piece.substr(written, at - written));
                }
                add(run_block, piece.substr(at, end - at));
                written = end;
            }
        }
        add(raw_block, piece.substr(written));
    }
    add(raw_block, "", true);
    return (flags & has_checksum) != 0 ? frame + checksum_of(bytes) : frame;
}

/// Takes the next frame off an input. Nothing if that is cut short.
std::optional<std::string> take_frame(Input& input) {
    std::string frame;
    bool is_whole = true;
    const auto take = [&](std::size_t count) {
        const std::string_view bytes = input.peek(count);
        is_whole = is_whole && bytes.size() == count && frame.size() < web::most_unpacked_bytes;
        frame += bytes;
        input.skip(bytes.size());
        return number_in(bytes);
    };
    take(frame_magic.size());
    const auto flags = static_cast<unsigned>(take(1));
    const bool is_single = (flags & is_single_segment) != 0;
    take((is_single ? 0 : 1) + std::array{0, 1, 2, 4}[flags & 3] + std::array{is_single ? 1 : 0, 2, 4, 8}[flags >> 6]);
    for (std::uint64_t block = 0; is_whole && (block & 1) == 0;) {
        block = take(3);
        take((block >> 1 & 3) == run_block ? 1 : block >> 3);
    }
    take((flags & has_checksum) != 0 ? 4 : 0);
    return is_whole ? std::optional(std::move(frame)) : std::nullopt;
}

} // namespace

std::string packed_frame(std::string_view bytes) {
    return frame_of(bytes, 0);
}

std::optional<std::string> unpacked_frame(std::string_view frame, std::size_t most) {
    most = std::min(most, web::most_unpacked_bytes);
    std::optional<std::string> bytes = frame.starts_with(frame_magic)
                                           ? web::bytes_in(web::ask_host("unzstd", web::view_of(frame), most))
                                           : std::nullopt;
    const bool is_sound = bytes && bytes->size() <= most &&
                          ((frame[frame_magic.size()] & has_checksum) == 0 || frame.ends_with(checksum_of(*bytes)));
    return is_sound ? std::move(bytes) : std::nullopt;
}

struct Packer::Stream {
    std::string bytes;
};

Packer::Packer(const ByteSink& sink) : sink_(sink), stream_(std::make_shared<Stream>()) {}

void Packer::write(std::string_view bytes, bool ends_frame) {
    stream_->bytes += bytes;
    if (ends_frame) {
        sink_(frame_of(stream_->bytes, has_checksum));
    }
}

struct Unpacker::Stream {
    std::string bytes;
    std::size_t position = 0;
};

Unpacker::Unpacker(Input& input) : input_(input), stream_(std::make_shared<Stream>()) {
    const std::optional<std::string> frame = take_frame(input);
    if (!frame) {
        refuse_checkpoint(input, "cut short");
    }
    std::optional<std::string> bytes = unpacked_frame(*frame, web::most_unpacked_bytes);
    if (!bytes) {
        refuse_checkpoint(input, fmt::format("damaged, or holds over the {} MiB that a browser takes",
                                             web::most_unpacked_bytes >> 20));
    }
    stream_->bytes = std::move(*bytes);
}

std::size_t Unpacker::read_up_to(std::span<std::byte> bytes) {
    const std::size_t count =
        stream_->bytes.copy(reinterpret_cast<char*>(bytes.data()), bytes.size(), stream_->position);
    stream_->position += count;
    return count;
}

} // namespace chromalife::io
