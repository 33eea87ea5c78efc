#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cells/cpu/ages.cpp"
#include <hwy/foreach_target.h> // Compiles this file once for every instruction set.

#include "engine/cells/cpu/bit_slices-inl.hpp"
#include "engine/cells/packed/plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace chromalife::cpu::HWY_NAMESPACE {

void age(const StepJob& job) {
    const Word* const ages = job.ages;
    const int planes = age_planes(job.rule.rule);
    const int last_age = job.rule.rule.states - 2;
    const Index plane_words = job.layout.plane_words;
    const Index end = job.end_layer * job.layout.layer_words;
    for (Index word = job.first_layer * job.layout.layer_words; word < end; word += lanes) {
        Bits dying = hn::Zero(Words{});
        Bits short_of_last = dying;
        for (int plane = 0; plane < planes; ++plane) {
            const Bits digit = load(ages + plane * plane_words + word);
            dying |= digit;
            short_of_last |= (last_age >> plane & 1) != 0 ? hn::Not(digit) : digit;
        }
        const Bits favored = load(job.next + word);
        store(hn::AndNot(dying, favored), job.next + word);

        Bits carry = dying | hn::AndNot(favored, load(job.present + word));
        for (int plane = 0; plane < planes; ++plane) {
            const Bits digit = load(ages + plane * plane_words + word);
            store((digit ^ carry) & short_of_last, job.next_ages + plane * plane_words + word);
            carry &= digit;
        }
    }
}

std::int64_t count_cells(const Word* alive, const Word* ages, int planes, Index plane_words, Index words) {
    Bits counts = hn::Zero(Words{});
    for (Index word = 0; word < words; word += lanes) {
        Bits cells = load(alive + word);
        for (int plane = 0; plane < planes; ++plane) {
            cells |= load(ages + plane * plane_words + word);
        }
        counts += hn::PopulationCount(cells);
    }
    return static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(Words{}, counts)));
}

void add_differences(const DifferenceJob& job) {
    const Bits wanted = hn::Set(Words{}, job.wanted);
    for (Index word = 0; word < job.row_words; word += lanes) {
        Bits columns = load(job.columns + word);
        Bits rows = load(job.row_bits + word);
        Bits row_bit = hn::Set(Words{}, 1);
        for (Index at = word; at < job.rows * job.row_words; at += job.row_words, row_bit += row_bit) {
            const Bits different = (load(job.some + at) ^ load(job.others + at)) & wanted;
            columns |= different;
            rows |= hn::IfThenZeroElse(hn::Eq(different, hn::Zero(Words{})), row_bit);
        }
        store(columns, job.columns + word);
        store(rows, job.row_bits + word);
    }
}

void count_by_byte(const Word* row, Index words, std::uint16_t* counts) {
    const hn::CappedTag<std::uint16_t, 32> wide;
    const hn::Rebind<std::uint8_t, decltype(wide)> narrow;
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(row);
    for (std::size_t byte = 0; byte < words * sizeof(Word); byte += hn::Lanes(wide)) {
        const auto alive = hn::PromoteTo(wide, hn::PopulationCount(hn::LoadU(narrow, bytes + byte)));
        hn::StoreU(hn::LoadU(wide, counts + byte) + alive, wide, counts + byte);
    }
}

} // namespace chromalife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chromalife::cpu {

HWY_EXPORT(add_differences);
HWY_EXPORT(age);
HWY_EXPORT(count_by_byte);
HWY_EXPORT(count_cells);

void add_differences(const DifferenceJob& job) {
    HWY_DYNAMIC_DISPATCH(add_differences)(job);
}

void age(const StepJob& job) {
    if (job.rule.rule.states > 2 && !job.rule.rule.has_own_states()) {
        HWY_DYNAMIC_DISPATCH(age)(job);
    }
}

std::int64_t count_cells(const Word* alive, const Word* ages, int planes, Index plane_words, Index words) {
    return HWY_DYNAMIC_DISPATCH(count_cells)(alive, ages, planes, plane_words, words);
}

void count_by_byte(const Word* row, Index words, std::uint16_t* counts) {
    HWY_DYNAMIC_DISPATCH(count_by_byte)(row, words, counts);
}

} // namespace chromalife::cpu
#endif
