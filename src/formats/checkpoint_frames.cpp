#include "formats/checkpoint_frames.hpp"

#include "engine/proof.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::io {

void refuse_checkpoint(const Input& input, std::string_view reason) {
    throw InputError(fmt::format("{}: the checkpoint is {}", input.name(), reason));
}

void Unpacker::refuse_as_damaged(std::string_view sign) const {
    refuse_checkpoint(input_, fmt::format("damaged ({})", sign));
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
