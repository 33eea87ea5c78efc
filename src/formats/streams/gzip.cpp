// How an Input unpacks gzip, with zlib.
#include "formats/streams/input.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>
#include <zlib.h>

namespace chromalife::io {

struct Input::Inflater {
    explicit Inflater(std::string first_bytes) : packed(std::move(first_bytes)) {
        if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK) {
            throw std::bad_alloc();
        }
        offer(packed.size());
    }
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;
    ~Inflater() { inflateEnd(&stream); }

    void offer(std::size_t count) {
        stream.next_in = reinterpret_cast<Bytef*>(packed.data());
        stream.avail_in = static_cast<uInt>(count);
    }

    /// Tapes, archives and some downloads fill their last block with zeros.
    void skip_padding() {
        for (; stream.avail_in > 0 && *stream.next_in == 0; ++stream.next_in, --stream.avail_in) {
            ++padding_bytes;
        }
    }

    std::string packed;
    z_stream stream{};
    bool between_members = false;
    std::int64_t padding_bytes = 0;
};

void Input::start_unpacking(std::string first_bytes) {
    inflater_ = std::make_shared<Inflater>(std::move(first_bytes));
}

std::size_t Input::read_unpacked(std::span<char> bytes) {
    z_stream& stream = inflater_->stream;
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    while (stream.avail_out > 0) {
        if (stream.avail_in == 0) {
            inflater_->packed.resize(block_bytes);
            inflater_->offer(read_file(inflater_->packed));
        }
        if (inflater_->between_members) {
            if (stream.avail_in == 0) {
                break;
            }
            inflater_->skip_padding();
            check_size(inflater_->padding_bytes, max_input_bytes);
            if (stream.avail_in == 0) {
                continue;
            }
        }
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            throw InputError(
                fmt::format("{}: the gzip data is {}", name_, status == Z_BUF_ERROR ? "cut short" : "damaged"));
        }
        inflater_->between_members = status == Z_STREAM_END;
        if (inflater_->between_members) {
            inflateReset(&stream);
        }
    }
    return bytes.size() - stream.avail_out;
}

} // namespace chromalife::io
