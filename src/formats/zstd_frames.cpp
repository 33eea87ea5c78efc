// The part of checkpoint_frames.hpp that calls the zstd library.
#include "formats/checkpoint_frames.hpp"

#include <fmt/format.h>
#include <zstd.h>

namespace chromalife::io {

struct Packer::Stream {
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::string packed = std::string(ZSTD_CStreamOutSize(), '\0');
};

Packer::Packer(const ByteSink& sink) : sink_(sink), stream_(std::make_shared<Stream>()) {
    if (!stream_->context) {
        throw std::bad_alloc();
    }
    ZSTD_CCtx_setParameter(stream_->context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(stream_->context.get(), ZSTD_c_checksumFlag, 1);
}

void Packer::write(std::string_view bytes, bool ends_frame) {
    auto& [context, packed] = *stream_;
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    for (bool done = false; !done;) {
        ZSTD_outBuffer out{packed.data(), packed.size(), 0};
        const std::size_t left =
            ZSTD_compressStream2(context.get(), &out, &in, ends_frame ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(left) != 0) {
            throw Error(fmt::format("cannot compress the checkpoint: {}", ZSTD_getErrorName(left)));
        }
        sink_({packed.data(), out.pos});
        done = ends_frame ? left == 0 : in.pos == in.size;
    }
}

struct Unpacker::Stream {
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    bool has_ended = false;
};

Unpacker::Unpacker(Input& input) : input_(input), stream_(std::make_shared<Stream>()) {
    if (!stream_->context) {
        throw std::bad_alloc();
    }
}

std::size_t Unpacker::read_up_to(std::span<std::byte> bytes) {
    ZSTD_outBuffer out{bytes.data(), bytes.size(), 0};
    while (out.pos < out.size && !stream_->has_ended) {
        const std::string_view packed = input_.peek(1 << 14);
        ZSTD_inBuffer in{packed.data(), packed.size(), 0};
        const std::size_t before = out.pos;
        const std::size_t left = ZSTD_decompressStream(stream_->context.get(), &out, &in);
        if (ZSTD_isError(left) != 0) {
            refuse_as_damaged(ZSTD_getErrorName(left));
        }
        input_.skip(in.pos);
        stream_->has_ended = left == 0;
        if (packed.empty() && out.pos == before && !stream_->has_ended) {
            refuse_checkpoint(input_, "cut short");
        }
    }
    return out.pos;
}

std::string packed_frame(std::string_view bytes) {
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    frame.resize(ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), 3));
    return frame;
}

std::optional<std::string> unpacked_frame(std::string_view frame, std::size_t most) {
    // zstd's error codes here are larger than any limit, so one check covers both.
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > most) {
        return std::nullopt;
    }
    std::string bytes(size, '\0');
    const bool is_whole = ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) == size;
    return is_whole ? std::optional(std::move(bytes)) : std::nullopt;
}

} // namespace chromalife::io
