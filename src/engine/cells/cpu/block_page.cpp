#include "engine/cells/cpu/block_page.hpp"

#include "core/rules/state_code.hpp"
#include "engine/cells/packed/plan.hpp"

namespace chromalife::cpu {
namespace {

World page_world() {
    return {.size = {BlockPage::lanes * word_cells, block_side + 2 * BlockPage::margin}, .edges = Edges::dead};
}

} // namespace

bool can_step_blocks(const Rule& rule) {
    return rule.dimensions() == 2 && rule.radius() <= BlockPage::margin && !rule.is_program();
}

SleepClock block_clock(const Rule& rule, const Topology& topology) {
    // A deeper pass copies less, but steps wider margins and wakes more neighbors.
    constexpr int deepest = 9;
    // The other kernels take far longer than the copying. And a margin from across a twist would run mirrored.
    const bool goes_deep = step_kind(rule) == StepKind::counted && !topology.is_twisted();
    return goes_deep ? SleepClock(deepest, deepest + 1) : SleepClock(1, 1);
}

BlockPage::BlockPage(const CompiledRule& rule)
    : rule_(rule), radius_(rule.rule.radius()), planes_(1 + age_planes(rule.rule)), layout_(page_world()),
      seams_(layout_), words_(2 * layout_.guard_words() + 3 * planes_ * layout_.plane_words) {
    std::fill_n(words_.data(), 2 * layout_.guard_words() + 3 * planes_ * layout_.plane_words, 0);
}

void BlockPage::step(int made, int depth, Index used) const {
    const Index still_needed = (depth - made - 1) * radius_;
    const StepJob job{.layout = layout_,
                      .seams = seams_,
                      .rule = rule_,
                      .present = first_row(made % 3, 0),
                      .next = first_row((made + 1) % 3, 0),
                      .first_layer = margin - still_needed,
                      .end_layer = margin + block_side + still_needed,
                      .ages = first_row(made % 3, 1),
                      .next_ages = first_row((made + 1) % 3, 1),
                      .lone_words = used};
    cpu::step(job);
    age(job);
}

void BlockPage::find_restless(int depth) {
    restless_columns_ = restless_rows_ = {};
    for (int plane = 0; plane < planes_; ++plane) {
        add_differences({words(depth, plane, 0), words(depth - 2, plane, 0), block_side, lanes,
                         Word{~BlockRow{0}} << margin, restless_columns_.data(), restless_rows_.data()});
    }
}

double BlockPages::work_of_block(int depth) const {
    constexpr double copying = 6;
    const auto rows = static_cast<double>(block_side + (depth - 1) * rule_.rule.radius());
    // The wide kernel starts each page by summing a radius of rows on both sides.
    const double start = rule_.kind == StepKind::wide ? 2 * rule_.rule.radius() : 0;
    const double step = rule_.kind == StepKind::counted ? 0.6 * step_work(rule_.rule) : step_work(rule_.rule);
    return copying * block_side * block_side * StateCode(rule_.rule).planes() +
           depth * (rows + start) * word_cells * step;
}

} // namespace chromalife::cpu
