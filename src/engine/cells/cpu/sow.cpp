#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cells/cpu/sow.cpp"
#include <hwy/foreach_target.h> // Compiles this file once for every instruction set.

#include "engine/cells/cpu/bit_slices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace chromalife::cpu::HWY_NAMESPACE {
namespace {

/// A Philox block for each lane, a group each. Only the low half of a lane counts, which is all that multiplying reads.
using Blocks = std::array<Bits, 4>;

HWY_INLINE Bits product(Bits low_halves, std::uint32_t factor) {
#if HWY_TARGET == HWY_SCALAR
    return hn::Set(Words{}, (hn::GetLane(low_halves) & 0xffff'ffff) * factor);
#else
    const hn::Repartition<std::uint32_t, Words> halves;
    return hn::MulEven(hn::BitCast(halves, low_halves), hn::Set(halves, factor));
#endif
}

/// As in base/philox.hpp.
HWY_INLINE Blocks philox(Blocks counter, std::uint64_t key) {
    for (std::uint32_t round = 0; round < philox_rounds; ++round) {
        Bits first = product(counter[0], philox_factors[0]);
        Bits second = product(counter[2], philox_factors[1]);
        const Word key_low = key + Word{round} * philox_key_steps[0];
        const Word key_high = (key >> 32) + Word{round} * philox_key_steps[1];
        counter = {hn::Xor3(hn::ShiftRight<32>(second), counter[1], hn::Set(Words{}, key_low)), second,
                   hn::Xor3(hn::ShiftRight<32>(first), counter[3], hn::Set(Words{}, key_high)), first};
    }
    return counter;
}

HWY_INLINE Bits joined(Bits low, Bits high) {
    return hn::OrAnd(hn::ShiftLeft<32>(high), low, hn::Set(Words{}, 0xffff'ffff));
}

} // namespace

// As SoupRecipe::group(), for a vector of groups at once.
void sow(const SoupJob& job) {
    const Word stream = static_cast<std::uint32_t>(Stream::cells) | static_cast<std::uint32_t>(job.channel) << 8;
    const Bits all = hn::Set(Words{}, ~Word{0});
    for (Index group = 0; group < job.groups; group += lanes) {
        Bits columns = hn::Iota(Words{}, job.first.x / group_cells + group);
        std::array open{all, all};
        std::array alive = job.chance >> 31 != 0 ? open : std::array{hn::Zero(Words{}), hn::Zero(Words{})};
        for (std::uint32_t digit = 0, rest = job.chance << 1;
             rest != 0 && !hn::AllTrue(Words{}, (open[0] | open[1]) == hn::Zero(Words{})); ++digit, rest <<= 1) {
            Blocks random = philox({columns, hn::Set(Words{}, job.first.y), hn::Set(Words{}, job.first.z),
                                    hn::Set(Words{}, stream | digit)},
                                   job.seed);
            Bits limit = hn::Set(Words{}, rest >> 31 != 0 ? ~Word{0} : 0);
            for (std::size_t half = 0; half < 2; ++half) {
                Bits digits = joined(random[2 * half], random[2 * half + 1]);
                alive[half] |= hn::AndNot(digits, open[half] & limit);
                open[half] = hn::AndNot(limit ^ digits, open[half]);
            }
        }
        std::array<std::array<Word, lanes>, 2> words{};
        store(alive[0], words[0].data());
        store(alive[1], words[1].data());
        for (Index lane = 0; lane < std::min(lanes, job.groups - group); ++lane) {
            job.words[2 * (group + lane)] = words[0][lane];
            job.words[2 * (group + lane) + 1] = words[1][lane];
        }
    }
}

} // namespace chromalife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chromalife::cpu {

HWY_EXPORT(sow);

void sow(const SoupJob& job) {
    HWY_DYNAMIC_DISPATCH(sow)(job);
}

} // namespace chromalife::cpu
#endif
