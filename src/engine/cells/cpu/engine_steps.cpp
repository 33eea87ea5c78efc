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
    return run.fills_ring ? made : made % 2 * (plan().partner_of(slot()) - slot());
}

void CpuEngine::step_layers(const Run& run, Index channel_in_run, int made, Index first, Index end) const {
    if (first >= end) {
        return;
    }
    const int channel = run.channels[channel_in_run];
    const CompiledRule& rule = rules_[channel];
    const int now = slots_ahead(run, made);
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
                      .channel = channel};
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
    Run near{{}, generations, fills_ring};
    Run lockstep = near;
    for (int channel = 0; channel < channel_count; ++channel) {
        const Rule& rule = world().rules[channel];
        // The wide kernel is slow on thin wedges.
        (step_kind(rule) == StepKind::wide || world().is_coupled() || border_ ? lockstep : near)
            .channels.push_back(channel);
    }
    step_near(near);
    step_in_lockstep(lockstep);
    parity_ = (parity_ + generations) % 2;
    return slot(slots_ahead(near, generations));
}

} // namespace chromalife::cpu
