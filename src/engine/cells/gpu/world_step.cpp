#include "engine/cells/gpu/world_step.hpp"

#include "core/base/stopwatch.hpp"

#include <utility>

namespace chromalife::gpu {
namespace {

constexpr Index longest_strip = 512;

std::vector<std::unique_ptr<Step>> steps_for(const World& world, const std::vector<Channels>& runs, const Plan& plan,
                                             const gl::Device& device) {
    std::vector<std::unique_ptr<Step>> steps;
    std::ranges::transform(runs, std::back_inserter(steps),
                           [&](Channels run) { return make_step({world, run, plan, device}); });
    std::ranges::stable_sort(steps, std::greater{}, &Step::phases);
    return steps;
}

/// The channels share the ring's slots, so all go as deep as the shallowest.
int deepest_of(const std::vector<std::unique_ptr<Step>>& steps) {
    return (*std::ranges::min_element(steps, {}, &Step::deepest))->deepest();
}

/// A strip repeats two rows for each generation of depth, so a deeper one has to be longer, or its depth would lose
/// the trial for that alone.
Variant usual_variant(int depth, const Plan& plan, const gl::Device& device) {
    const Index texels = plan.groups() * plan.sheet.height * channel_count;
    const Index to_fill_device = strip_length(texels * std::min(depth, 2), 32 * std::min(depth, 4), device);
    return {depth, round_up(std::max<Index>(to_fill_device, depth > 1 ? 4 * depth : 1), 2)};
}

Tuner::Choices choices_for(int deepest, const Plan& plan, const EngineOptions& options, const gl::Device& device) {
    // Windows resets a GPU that takes two seconds over one dispatch.
    Tuner::Choices choices{.longest_strip = std::min(longest_strip, plan.band_rows),
                           .longest_pass_seconds = (device.is_software ? 60 : 0.25) * static_cast<double>(plan.bands()),
                           .is_eager = options.tunes_at_once};
    for (const int depth : options.fuse ? std::vector{std::min(*options.fuse, deepest)}
                                        : std::vector(tuned_depths.begin(), tuned_depths.end())) {
        if (depth <= deepest) {
            choices.depths.push_back(usual_variant(depth, plan, device));
        }
    }
    return choices;
}

} // namespace

std::vector<Channels> runs_of(const World& world, const Likeness& likeness) {
    std::vector<Channels> runs;
    for (int channel = 0; channel < channel_count; ++channel) {
        if (!likeness.is_stepped(channel)) {
            continue;
        }
        if (channel == 0 || !likeness.is_stepped(channel - 1) || world.rules[channel] != world.rules[channel - 1]) {
            runs.push_back({channel, 0});
        }
        ++runs.back().count;
    }
    return runs;
}

WorldStep::WorldStep(const World& world, const std::vector<Channels>& runs, const Plan& plan,
                     const EngineOptions& options, const gl::Device& device)
    : steps_(steps_for(world, runs, plan, device)), fills_ring_(world.has_trails()),
      single_(usual_variant(1, plan, device)), has_variants_(deepest_of(steps_) > 1),
      tuner_(choices_for(std::min(deepest_of(steps_), fills_ring_ ? plan.batch : max_fuse), plan, options, device)) {}

int WorldStep::run(gl::Queue& queue, CellStore& cells, int slot, int generations) {
    const std::optional<Variant> trial = has_variants_ ? tuner_.trial_for(generations) : std::nullopt;
    if (!trial) {
        return run_passes(queue, cells, slot, generations, tuner_.best());
    }
    queue.finish(); // What came before is not part of the time.
    const int timed = generations < trial->depth ? generations : generations - generations % trial->depth;
    tuner_.record(timed, seconds_for([&] {
                      slot = run_passes(queue, cells, slot, timed, *trial);
                      queue.finish();
                  }));
    return run_passes(queue, cells, slot, generations - timed, *trial);
}

int WorldStep::run_listed(gl::Queue& queue, CellStore& cells, int slot, const BlockLists& lists,
                          SleepClock::Pass listed) {
    const auto before =
        static_cast<int>(fills_ring_ ? wrapped(slot - 1, cells.plan().slots()) : Plan::partner_of(slot));
    return run_pass(queue, cells, {slot, 0, {listed.depth, block_size.height}, &lists, before, listed.stamp});
}

int WorldStep::deepest() const {
    return deepest_of(steps_);
}

Method WorldStep::method(int batch, int longest_run) const {
    if (!has_variants_) {
        return {.batch = batch, .fuse = 1};
    }
    const auto [depth, strip] = tuner_.best_within(longest_run).value_or(single_);
    return {.batch = batch,
            .fuse = depth,
            .strip = strip,
            .is_tuning = longest_run >= shortest_tuned_run && !tuner_.is_settled()};
}

int WorldStep::run_passes(gl::Queue& queue, CellStore& cells, int slot, int generations, Variant variant) {
    for (; generations > 0; generations -= variant.depth) {
        if (generations < variant.depth) {
            variant = tuner_.best_within(generations).value_or(single_);
        }
        slot = run_pass(queue, cells, {slot, 0, variant});
    }
    return slot;
}

int WorldStep::run_pass(gl::Queue& queue, CellStore& cells, Pass pass) {
    const int slots = cells.plan().slots();
    pass.next_slot = fills_ring_ ? (pass.present_slot + 1) % slots : Plan::partner_of(pass.present_slot);
    pass.generation = std::exchange(generation_, generation_ + pass.variant.depth);
    for (int phase = 0; phase < steps_.front()->phases(); ++phase) {
        for (const std::unique_ptr<Step>& step : steps_) {
            if (phase >= step->phases()) {
                break;
            }
            if (step != steps_.front()) {
                queue.overlap_next();
            }
            step->run(queue, cells, pass, phase);
        }
    }
    cells.swap_ages();
    return fills_ring_ ? (pass.present_slot + pass.variant.depth) % slots : pass.next_slot;
}

} // namespace chromalife::gpu
