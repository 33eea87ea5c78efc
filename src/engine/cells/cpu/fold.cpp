#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cells/cpu/fold.cpp"
#include <hwy/foreach_target.h> // Compiles this file once for every instruction set.

#include "engine/cells/cpu/kernels.hpp"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace chromalife::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using Trails = hn::Vec<Floats>;
constexpr auto lanes = static_cast<Index>(hn::MaxLanes(Floats{}));
/// Each trail's additions depend on one another, so several vectors go along to keep the processor busy.
constexpr Index vectors = 8;

/// What one generation adds to a vector of trails, `cell` cells into the bytes given.
template <bool transition>
HWY_INLINE Trails change(const TrailRates& rates, const std::uint8_t* before, const std::uint8_t* now, Index cell) {
    const Index byte = cell / 8;
    if constexpr (lanes > 8) {
        const auto alive = hn::LoadMaskBits(Floats{}, now + byte);
        const Trails by_state = hn::IfThenElse(alive, hn::Set(Floats{}, rates.gain), hn::Set(Floats{}, rates.loss));
        return transition ? hn::IfThenElseZero(hn::Xor(alive, hn::LoadMaskBits(Floats{}, before + byte)), by_state)
                          : by_state;
    } else if constexpr (transition) {
        // At least one of the two is zero, so their sum is exact.
        return hn::LoadU(Floats{}, &rates.by_birth[now[byte] & ~before[byte]][cell % 8]) +
               hn::LoadU(Floats{}, &rates.by_death[before[byte] & ~now[byte]][cell % 8]);
    } else {
        return hn::LoadU(Floats{}, &rates.by_state[now[byte]][cell % 8]);
    }
}

template <bool transition>
HWY_NOINLINE void fold_run(const FoldJob& job, const TrailRates& rates) {
    const Trails zero = hn::Zero(Floats{});
    const Trails one = hn::Set(Floats{}, 1.0F);
    for (Index cell = 0; cell < job.words * word_cells; cell += vectors * lanes) {
        const Index byte = job.first_word * Index{sizeof(Word)} + cell / 8;
        std::array<Trails, vectors> trails{};
        for (Index i = 0; i < vectors; ++i) {
            trails[i] = hn::LoadU(Floats{}, job.trails + cell + i * lanes);
        }
        const auto* before = reinterpret_cast<const std::uint8_t*>(job.generations[0]) + byte;
        for (const Word* plane : job.generations.subspan(1)) {
            const auto* now = reinterpret_cast<const std::uint8_t*>(plane) + byte;
            hwy::Prefetch(now + 192); // There are more planes than the hardware follows by itself.
            for (Index i = 0; i < vectors; ++i) {
                trails[i] = hn::Min(hn::Max(trails[i] + change<transition>(rates, before, now, i * lanes), zero), one);
            }
            before = now;
        }
        for (Index i = 0; i < vectors; ++i) {
            hn::StoreU(trails[i], Floats{}, job.trails + cell + i * lanes);
        }
    }
}

using Integers = hn::RebindToSigned<Floats>;
using Pairs = hn::Rebind<std::uint16_t, Floats>;
/// A lower bound of 255/256 and an upper one of 1/256. Folding keeps them crossed, or makes them equal.
constexpr std::uint16_t met = 0x00ff;

/// Narrows the bounds of half as many vectors as the fold takes. True if they have all met.
HWY_INLINE bool narrow_block(const BoundsJob& job, const TrailRates& rates, Index cell) {
    constexpr Index count = vectors / 2;
    const Trails zero = hn::Zero(Floats{});
    const Trails one = hn::Set(Floats{}, 1.0F);
    const Trails steps = hn::Set(Floats{}, 256.0F);
    const Trails step = hn::Set(Floats{}, 1.0F / 256);
    std::array<Trails, count> lower{};
    std::array<Trails, count> upper{};
    for (Index i = 0; i < count; ++i) {
        const auto pair = job.is_first ? hn::Set(Integers{}, 0xff00)
                                       : hn::PromoteTo(Integers{}, hn::LoadU(Pairs{}, job.bounds + cell + i * lanes));
        lower[i] = hn::ConvertTo(Floats{}, pair & hn::Set(Integers{}, 0xff)) * step;
        upper[i] = (hn::ConvertTo(Floats{}, hn::ShiftRight<8>(pair)) + one) * step;
    }
    const Index byte = job.first_word * Index{sizeof(Word)} + cell / 8;
    for (const Word* plane : job.generations) {
        const auto* now = reinterpret_cast<const std::uint8_t*>(plane) + byte;
        hwy::Prefetch(now + 192);
        for (Index i = 0; i < count; ++i) {
            const Trails by = change<false>(rates, now, now, cell % 8 + i * lanes);
            lower[i] = hn::Min(hn::Max(lower[i] + by, zero), one);
            upper[i] = hn::Min(hn::Max(upper[i] + by, zero), one);
        }
    }
    bool have_met = true;
    for (Index i = 0; i < count; ++i) {
        const auto apart = lower[i] < upper[i];
        const Trails pair = hn::Floor(lower[i] * steps) + (hn::Ceil(upper[i] * steps) - one) * steps;
        const auto kept = hn::ConvertTo(Integers{}, hn::IfThenElse(apart, pair, hn::Set(Floats{}, met)));
        hn::StoreU(hn::DemoteTo(Pairs{}, kept), Pairs{}, job.bounds + cell + i * lanes);
        have_met = have_met && hn::AllFalse(Floats{}, apart);
    }
    return have_met;
}

} // namespace

bool narrow(const BoundsJob& job, const TrailRates& rates) {
    constexpr Index block = vectors / 2 * lanes;
    const auto has_met = [&](Index cell) {
        std::uint16_t differences = 0;
        for (Index i = 0; i < block; ++i) {
            differences |= job.bounds[cell + i] ^ met;
        }
        return differences == 0;
    };
    bool have_met = true;
    for (Index cell = 0; cell < job.words * word_cells; cell += block) {
        if (job.is_first || !has_met(cell)) {
            have_met = narrow_block(job, rates, cell) && have_met;
        }
    }
    return have_met;
}

void fold(const FoldJob& job, const TrailRates& rates) {
    rates.transition ? fold_run<true>(job, rates) : fold_run<false>(job, rates);
}

std::int64_t target() {
    return HWY_TARGET;
}

} // namespace chromalife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chromalife::cpu {

HWY_EXPORT(fold);
HWY_EXPORT(narrow);
HWY_EXPORT(target);

void fold(const FoldJob& job, const TrailRates& rates) {
    HWY_DYNAMIC_DISPATCH(fold)(job, rates);
}

bool narrow(const BoundsJob& job, const TrailRates& rates) {
    return HWY_DYNAMIC_DISPATCH(narrow)(job, rates);
}

std::string simd_name() {
    const std::string name = hwy::TargetName(HWY_DYNAMIC_DISPATCH(target)());
    return name.starts_with("AVX3") ? "AVX-512" : name;
}

} // namespace chromalife::cpu
#endif
