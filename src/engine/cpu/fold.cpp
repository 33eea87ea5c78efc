#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/fold.cpp"
#include <hwy/foreach_target.h> // Compiles this file once for every instruction set.

#include "engine/cpu/kernels.hpp"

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

} // namespace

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
HWY_EXPORT(target);

void fold(const FoldJob& job, const TrailRates& rates) {
    HWY_DYNAMIC_DISPATCH(fold)(job, rates);
}

std::string simd_name() {
    const std::string name = hwy::TargetName(HWY_DYNAMIC_DISPATCH(target)());
    return name.starts_with("AVX3") ? "AVX-512" : name;
}

} // namespace chromalife::cpu
#endif
