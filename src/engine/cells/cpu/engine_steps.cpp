// How the CpuEngine shares out a step among blocks of rows and threads.
#include "engine/cells/cpu/cpu_engine.hpp"
#include "engine/cells/cpu/parallel.hpp"

namespace chromalife::cpu {
namespace {

/// Two generations of a block of this size stay in one core's second-level cache.
constexpr Index block_bytes = 256 << 10;

} // namespace

double CpuEngine::work_to_step(const std::vector<int>& channels, int generations) const {
    double work = 0;
    for (const int channel : channels) {
        work += stored_cells() * generations * step_work(world().rules[channel]);
    }
    return work;
}

int CpuEngine::slots_ahead(const Run& run, int made) const {
    return run.fills_ring ? made : ((made + (run.is_interleaved ? 1 : 0)) & 1) * (Plan::partner_of(slot()) - slot());
}

void CpuEngine::step_layers(const Run& run, Index channel_in_run, int made, Index first, Index end) const {
    if (first >= end) {
        return;
    }
    const int channel = run.channels[channel_in_run];
    const CompiledRule& rule = rules_[channel];
    const int now = slots_ahead(run, made);
    const Surroundings surroundings{world(), generation() + made, {ages(0, made), ages(1, made), ages(2, made)}};
    const StepJob job{.layout = layout_,
                      .seams = seams_,
                      .rule = rule,
                      .present = cells(channel, now),
                      .next = cells(channel, slots_ahead(run, made + 1)),
                      .first_layer = first,
                      .end_layer = end,
                      .ages = ages(channel, made),
                      .next_ages = ages(channel, made + 1),
                      .channels = {cells(0, now), cells(1, now), cells(2, now)},
                      .border = border_ ? &*border_ : nullptr,
                      .channel = channel,
                      .surroundings = &surroundings,
                      .is_interleaved = run.is_interleaved};
    cpu::step(job);
    age(job);
}

Index CpuEngine::blocks_for(int threads) const {
    const Index layers = layout_.layers;
    const Index cached_layers = std::max<Index>(block_bytes / (layout_.layer_words * Index{sizeof(Word)}), 32);
    return std::clamp<Index>(round_up(ceil_div(layers, cached_layers), threads), 1, ceil_div(layers, 4));
}

// Runs many generations on one block while it is in cache. Each generation is one layer shorter at both ends, since
// that is all the block can know; a second pass fills in the wedges between blocks. Nothing is computed twice.
void CpuEngine::step_near(const Run& run) const {
    const std::vector<int>& channels = run.channels;
    const int generations = run.generations;
    const Index layers = layout_.layers;
    const double work = work_to_step(channels, std::min(generations, max_batch));
    const Index blocks = blocks_for(threads_.for_work(work));
    const auto start = [&](Index block) { return block * layers / blocks; };
    const auto deepest = static_cast<int>(std::clamp<Index>(layers / blocks / 2, 1, max_batch));

    for (int done = 0; done < generations; done += deepest) {
        const int depth = std::min(deepest, generations - done);
        parallel_for(std::ssize(channels) * blocks, threads_, work, [&](Index task) {
            for (int i = 0; i < depth; ++i) {
                step_layers(run, task / blocks, done + i, start(task % blocks) + i, start(task % blocks + 1) - i);
            }
        });
        parallel_for(depth > 1 ? std::ssize(channels) * blocks : 0, threads_.for_work(work), [&](Index task) {
            const Index seam = start(task % blocks);
            const Index before = seam == 0 ? layers : seam;
            for (int i = 1; i < depth; ++i) {
                if (seam == 0) {
                    step_layers(run, task / blocks, done + i, before - i, before);
                }
                step_layers(run, task / blocks, done + i, std::max<Index>(seam - i, 0), seam + i);
            }
        });
    }
}

void CpuEngine::step_interleaved(const Run& run) const {
    const auto interleave_into = [&](int made) {
        const Index rows = ceil_div(task_cells, layout_.row_words);
        const Index tasks = ceil_div(layout_.layers, rows);
        parallel_for(tasks * std::ssize(run.channels), threads_, work_to_step(run.channels, 2), [&](Index task) {
            const int channel = run.channels[task / tasks];
            const Index first = task % tasks * rows;
            interleave(layout_, cells(channel, slots_ahead(run, made - 1)), cells(channel, slots_ahead(run, made)),
                       first, std::min(first + rows, layout_.layers));
        });
    };
    interleave_into(0);
    step_near(run);
    interleave_into(run.generations + 1);
}

// No block runs ahead of the rest, so a cell may depend on any row of any channel.
void CpuEngine::step_in_lockstep(const Run& run) {
    const std::vector<int>& channels = run.channels;
    // A wide block starts by summing a radius of rows on each side, so there are no more than the threads need.
    const double work = work_to_step(channels, 1);
    const int threads = threads_.for_work(work);
    for (int i = 0; i < run.generations && !channels.empty(); ++i) {
        if (border_) {
            parallel_for(std::ssize(channels), threads_, work, [&](Index task) {
                const int channel = channels[task];
                border_->gather(channel, cells(channel, slots_ahead(run, i)), ages(channel, i));
            });
        }
        parallel_for(std::ssize(channels) * threads, threads_, work, [&](Index task) {
            const Index block = task % threads;
            step_layers(run, task / threads, i, block * layout_.layers / threads,
                        (block + 1) * layout_.layers / threads);
        });
    }
}

int CpuEngine::step(int generations, bool fills_ring) {
    Run all{{}, generations, fills_ring};
    Run near = all;
    Run lockstep = all;
    Run interleaved{{}, generations, fills_ring, true};
    for (int channel = 0; channel < channel_count; ++channel) {
        if (likeness().is_stepped(channel)) {
            all.channels.push_back(channel);
        }
    }
    step_sleepers(all);
    for (const int channel : all.channels) {
        const Rule& rule = world().rules[channel];
        // The wide kernel is slow on thin wedges.
        const bool is_in_lockstep =
            step_kind(rule) == StepKind::wide || rule.is_program() || world().is_coupled() || border_;
        // Interleaving and undoing it take as long as several generations.
        const bool interleaves =
            !fills_ring && generations >= max_batch && gains_by_interleaving(layout_, rules_[channel]);
        (is_in_lockstep ? lockstep : (interleaves ? interleaved : near)).channels.push_back(channel);
    }
    if (!near.channels.empty()) {
        step_near(near);
    } else if (threads_.progress) {
        threads_.progress(std::nullopt);
    }
    if (!interleaved.channels.empty()) {
        step_interleaved(interleaved);
    }
    step_in_lockstep(lockstep);
    parity_ = (parity_ + generations) % 2;
    return slot(slots_ahead(near, generations));
}

} // namespace chromalife::cpu
