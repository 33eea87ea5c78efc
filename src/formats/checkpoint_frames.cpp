#include "formats/checkpoint_frames.hpp"

#include "engine/proof.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::io {

Packer::Packer(const ByteSink& sink) : sink_(sink) {
    if (!context_) {
        throw std::bad_alloc();
    }
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
}

void Packer::write(std::string_view bytes, ZSTD_EndDirective directive) {
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    for (bool done = false; !done;) {
        ZSTD_outBuffer out{packed_.data(), packed_.size(), 0};
        const std::size_t left = ZSTD_compressStream2(context_.get(), &out, &in, directive);
        if (ZSTD_isError(left) != 0) {
            throw Error(fmt::format("cannot compress the checkpoint: {}", ZSTD_getErrorName(left)));
        }
        sink_({packed_.data(), out.pos});
        done = directive == ZSTD_e_end ? left == 0 : in.pos == in.size;
    }
}

void refuse_checkpoint(const Input& input, std::string_view reason) {
    throw InputError(fmt::format("{}: the checkpoint is {}", input.name(), reason));
}

Unpacker::Unpacker(Input& input) : input_(input) {
    if (!context_) {
        throw std::bad_alloc();
    }
}

void Unpacker::refuse_as_damaged(std::string_view sign) const {
    refuse_checkpoint(input_, fmt::format("damaged ({})", sign));
}

std::size_t Unpacker::read_up_to(std::span<std::byte> bytes) {
    ZSTD_outBuffer out{bytes.data(), bytes.size(), 0};
    while (out.pos < out.size && !ended_) {
        const std::string_view packed = input_.peek(1 << 14);
        ZSTD_inBuffer in{packed.data(), packed.size(), 0};
        const std::size_t before = out.pos;
        const std::size_t left = ZSTD_decompressStream(context_.get(), &out, &in);
        if (ZSTD_isError(left) != 0) {
            refuse_as_damaged(ZSTD_getErrorName(left));
        }
        input_.skip(in.pos);
        ended_ = left == 0;
        if (packed.empty() && out.pos == before && !ended_) {
            refuse_checkpoint(input_, "cut short");
        }
    }
    return out.pos;
}

void Unpacker::read_trails(std::span<float> trails, const Engine* engine) {
    read(trails);
    // As bits, the floats from 0 to 1 are the lowest.
    std::uint32_t highest = 0;
    for (const float trail : trails) {
        highest = std::max(highest, trail == unknown_trail ? 0 : std::bit_cast<std::uint32_t>(trail));
    }
    if (highest > std::bit_cast<std::uint32_t>(1.0F)) {
        refuse_as_damaged("a trail is not from 0 to 1");
    }
    const std::int64_t unknown = std::ranges::count(trails, unknown_trail);
    unknown_trails_ += unknown;
    if (unknown > 0 && engine != nullptr && engine->world().has_trails() && engine->kept_trails() == KeepTrails::all) {
        if (engine->proof() != nullptr) {
            throw InputError(input_.name() +
                             " lacks trails that could not be proved exact, so not all can be stored; go "
                             "on with --keep-trails view, or with --trail off");
        }
        std::ranges::replace(trails, unknown_trail, 0.0F);
    }
}

void Unpacker::expect_end() {
    if (std::byte extra{}; read_up_to(std::span(&extra, 1)) != 0) {
        refuse_as_damaged("it holds more than it should");
    }
}

} // namespace chromalife::io
