#include "engine/cells/lenia_cpu/block_engine.hpp"

#include "core/world/levels.hpp"
#include "core/world/stencils.hpp"
#include "engine/cells/cpu/cpu_engine.hpp"
#include "engine/cells/cpu/parallel.hpp"
#include "engine/cells/packed/plan.hpp"
#include "system/platform/machine.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

namespace chromalife::lenia_cpu {

double BlockEngine::bytes_needed(const World& world, int threads) {
    const Index in_channel =
        2 * (block_cells + Index{sizeof(Box)}) + (world.has_trails() ? Index{sizeof(PerCell<float>)} : 0);
    const auto in_block = static_cast<double>(channel_count * in_channel + 3 * Index{sizeof(Index)});
    // A thread has a stack and a stepper, and outputs need their buffers.
    return static_cast<double>(BlockGrid(world.size).count()) * in_block + threads * double{10 << 20} + (64 << 20);
}

BlockEngine::BlockEngine(const World& world, const EngineOptions& options)
    : Engine(world), threads_(cpu::threads_for(options)), sleeps_(options.sleeps()), grid_(world.size) {
    offers_.trails = this;
    require_memory(
        world, [&](const World& one) { return bytes_needed(one, threads_.most); },
        options.share_of(platform::free_memory()));
    for (int channel = 0; channel < channel_count; ++channel) {
        present_[channel] = Levels(grid_);
        next_[channel] = Levels(grid_);
        if (world.has_trails()) {
            trails_[channel] = Blocks<float>(grid_);
        }
    }
    near_.resize(grid_.count());
    glowing_.resize(grid_.count());
    adopt_rules();
    sow();
}

void BlockEngine::adopt_rules() {
    steppers_.clear();
    program_steppers_.clear();
    physics_ = world().has_programs() ? std::nullopt : std::optional(Physics(world()));
}

void BlockEngine::sow() {
    const double work = static_cast<double>(channel_count * world().size.cells()) * cpu::visit_work;
    cpu::parallel_for(grid_.count(), threads_, work, [&](Index block) {
        const Box part = grid_.part_in_world(block);
        std::vector<std::uint8_t> soup(world().soup.density > 0 ? part.size.cells() : 0);
        for (int channel = 0; channel < channel_count; ++channel) {
            Levels& levels = present_[channel];
            levels.clear(block);
            if (!soup.empty()) {
                fill_with_soup(world(), channel, part, soup);
                copy_box(part, soup.data(), part, levels.blocks[block].data(), grid_.box(block));
                levels.survey(grid_, block);
            }
            const bool has_cells = !levels.occupied[block].empty();
            if (world().has_trails() && (has_cells || glowing_[block][channel])) {
                std::ranges::transform(levels.blocks[block], trails_[channel][block].begin(),
                                       [full = world().full_level()](int level) { return brightness(level, full); });
                glowing_[block][channel] = has_cells;
            }
        }
    });
}

void BlockEngine::advance(std::int64_t generations) {
    for (std::int64_t i = 0; i < generations; ++i) {
        physics_ ? step_lenia() : step_programs();
        std::swap(present_, next_);
        count_generations(1);
        rain();
    }
}

std::vector<Index> BlockEngine::find_busy_blocks() {
    std::ranges::fill(near_, sleeps_ ? ChannelSet{} : ChannelSet{}.set());
    for (int channel = 0; channel < channel_count; ++channel) {
        for (const Box& cells : present_[channel].occupied) {
            if (!cells.empty()) {
                grid_.for_each_part_seen(
                    widened(cells, {physics_->radius, physics_->radius}), physics_->topology,
                    [&](Index block, const Box&, const WorldImage&) { near_[block].set(channel); });
            }
        }
    }
    const bool fades_alone = world().trail == TrailMode::state && world().v0 > 0;
    std::vector<Index> busy;
    for (Index block = 0; block < grid_.count(); ++block) {
        if ((near_[block] | physics_->restless).any() || (fades_alone && glowing_[block].any()) ||
            std::ranges::any_of(next_, [=](const Levels& stale) { return !stale.occupied[block].empty(); })) {
            busy.push_back(block);
        }
    }
    return busy;
}

template <typename Stepper, typename Make, typename Step>
void BlockEngine::share_out(const std::vector<Index>& blocks, double work,
                            std::vector<std::unique_ptr<Stepper>>& steppers, Make make, Step step) {
    const Index threads = std::min<Index>(threads_.for_work(work), std::ssize(blocks));
    while (std::ssize(steppers) < threads) {
        steppers.push_back(make());
    }
    std::atomic<std::size_t> taken = 0;
    cpu::parallel_for(threads, threads_, work, [&](Index thread) {
        for (std::size_t i = taken++; i < blocks.size(); i = taken++) {
            step(*steppers[thread], blocks[i]);
            apply_mask(blocks[i]);
            fade(blocks[i]);
        }
    });
}

void BlockEngine::step_lenia() {
    const std::vector<Index> busy = find_busy_blocks();
    blocks_due_ += static_cast<double>(channel_count * grid_.count());
    for (const Index block : busy) {
        blocks_stepped_ += static_cast<double>(physics_->affected_by(near_[block]).count());
    }
    share_out(
        busy, static_cast<double>(busy.size()) * physics_->work, steppers_,
        [&] { return std::make_unique<BlockStepper>(*physics_, grid_); },
        [&](BlockStepper& stepper, Index block) { stepper.step(block, near_[block], present_, next_); });
}

void BlockEngine::step_programs() {
    std::vector<Index> all(grid_.count());
    std::iota(all.begin(), all.end(), 0);
    blocks_due_ += static_cast<double>(channel_count * grid_.count());
    blocks_stepped_ += static_cast<double>(channel_count * grid_.count());
    const PerChannel<ProgramInputs> inputs{
        {{world(), 0, generation()}, {world(), 1, generation()}, {world(), 2, generation()}}};
    share_out(
        all, static_cast<double>(channel_count * world().size.cells()) * cpu::step_work(world().rules[0]),
        program_steppers_, [&] { return std::make_unique<ProgramStepper>(world(), grid_); },
        [&](ProgramStepper& stepper, Index block) { stepper.step(block, inputs, present_, next_); });
}

void BlockEngine::apply_mask(Index block) {
    const Mask* const mask = world().stencils.mask.get();
    for (int channel = 0; channel < channel_count && mask != nullptr; ++channel) {
        Levels& levels = next_[channel];
        for_each_cell(levels.occupied[block], [&, box = grid_.box(block)](Point cell) {
            if (!mask->is_open(cell)) {
                levels.blocks[block][box.offset_of(cell)] = 0;
            }
        });
    }
}

void BlockEngine::fade(Index block) {
    for (int channel = 0; channel < channel_count && world().has_trails(); ++channel) {
        if (glowing_[block][channel] || !next_[channel].occupied[block].empty()) {
            const auto* before = world().trail == TrailMode::transition ? &present_[channel].blocks[block] : nullptr;
            glowing_[block][channel] = fade_trails(next_[channel].blocks[block], before, world().full_level(),
                                                   world().v0, trails_[channel][block]);
        }
    }
}

void BlockEngine::rain() {
    for_each_sown_splash(world(), generation(), [&](const Splash& splash, std::uint8_t level) {
        const Box run = intersection({splash.first, {32, 1}}, whole(world().size));
        grid_.for_each_part(run, [&](Index block, const Box& part) {
            Levels& levels = present_[splash.channel];
            levels.occupied[block] = levels.occupied[block].empty() ? part : box_around(levels.occupied[block], part);
            glowing_[block][splash.channel] = world().has_trails();
            const Box box = grid_.box(block);
            for_each_wet_cell(splash, [&](Point cell) {
                std::uint8_t& wet = levels.blocks[block][box.offset_of(cell)];
                wet = std::max(wet, level);
                if (world().has_trails()) {
                    float& trail = trails_[splash.channel][block][box.offset_of(cell)];
                    trail = std::max(trail, brightness(level, world().full_level()));
                }
            });
        });
    });
}

void BlockEngine::read_cells(int channel, const Box& box, std::span<std::uint8_t> states) {
    grid_.for_each_part(box, [&](Index block, const Box& part) {
        copy_box(part, present_[channel].blocks[block].data(), grid_.box(block), states.data(), box);
    });
}

void BlockEngine::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    grid_.for_each_part(box, [&](Index block, const Box& part) {
        copy_box(part, states.data(), box, present_[channel].blocks[block].data(), grid_.box(block));
        present_[channel].survey(grid_, block);
    });
}

void BlockEngine::get_trails(int channel, const Box& box, std::span<float> trails) {
    grid_.for_each_part(box, [&](Index block, const Box& part) {
        copy_box(part, trails_[channel][block].data(), grid_.box(block), trails.data(), box);
    });
}

void BlockEngine::put_trails(int channel, const Box& box, std::span<const float> trails) {
    grid_.for_each_part(box, [&](Index block, const Box& part) {
        copy_box(part, trails.data(), box, trails_[channel][block].data(), grid_.box(block));
        glowing_[block].set(channel);
    });
}

void BlockEngine::read_colors(const Sampling& sampling, std::span<Color> colors) {
    const Box blocks = whole(sampling.blocks());
    const std::vector<Box> pieces = chunks(blocks, (Index{1} << 18) / sampling.factor);
    const double work = static_cast<double>(channel_count * sampling.box.size.cells()) * cpu::visit_work;
    cpu::parallel_for(std::ssize(pieces), threads_, work, [&](Index task) {
        const Box& piece = pieces[task];
        Engine::read_colors(sampling.part(piece), colors.subspan(blocks.offset_of(piece.origin), piece.size.cells()));
    });
}

Population BlockEngine::population() {
    Population population{};
    for (int channel = 0; channel < channel_count; ++channel) {
        for (Index block = 0; block < grid_.count(); ++block) {
            if (!present_[channel].occupied[block].empty()) {
                population[channel] += block_cells - std::ranges::count(present_[channel].blocks[block], 0);
            }
        }
    }
    return population;
}

} // namespace chromalife::lenia_cpu
