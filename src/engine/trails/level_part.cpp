#include "core/world/levels.hpp"
#include "core/world/stencils.hpp"
#include "engine/cells/lenia_cpu/block_engine.hpp"
#include "engine/trails/excerpt_cells.hpp"
#include "engine/trails/part.hpp"

namespace chromalife::in_view {
namespace {

/// Runs on an engine for levels of its own.
class LevelPart final : public Part {
public:
    LevelPart(const PartSource& source, const Box& box)
        : Part(source.world, source.generation, box, source.halo), engine_(make_engine()) {
        load_excerpt(excerpt_, source.cells, *engine_);
    }
    LevelPart(const LevelPart& other) : Part(other), engine_(make_engine()) {
        const Excerpt all(engine_->world(), whole(excerpt_.size()), 0);
        load_excerpt(all, *other.engine_, *engine_);
    }
    LevelPart& operator=(const LevelPart&) = delete;

    [[nodiscard]] std::unique_ptr<Part> clone() const override { return std::make_unique<LevelPart>(*this); }

    void start(Patch& patch, bool is_placed) override {
        is_placed ? patch.start_placed(levels_of(patch), world_.full_level()) : patch.start_unknown();
    }

    void run_until(std::int64_t end, std::span<Patch> patches, const std::atomic<bool>& is_canceled) override {
        std::vector<std::vector<std::uint8_t>> before(patches.size());
        while (generation_ < end && !is_canceled) {
            if (world_.trail == TrailMode::transition) {
                std::ranges::transform(patches, before.begin(), [&](const Patch& patch) { return levels_of(patch); });
            }
            engine_->advance(1);
            ++generation_;
            apply_mask();
            for (std::size_t i = 0; i < patches.size(); ++i) {
                patches[i].fade(before[i], levels_of(patches[i]), world_.full_level(), world_.v0);
            }
            land_rain(patches);
        }
    }

    void change(const World& world) override {
        world_ = world;
        engine_->change(without_trails(excerpt_.of(world)));
    }

    void write_cells(int channel, const Box& box, std::span<const std::uint8_t> states) override {
        write_into_excerpt(excerpt_, *engine_, channel, box, states);
    }

private:
    [[nodiscard]] std::unique_ptr<Engine> make_engine() const {
        auto engine =
            std::make_unique<lenia_cpu::BlockEngine>(without_trails(excerpt_.of(world_)), EngineOptions{.threads = 1});
        engine->set_generation(generation_);
        return engine;
    }

    [[nodiscard]] std::vector<std::uint8_t> levels_of(const Patch& patch) const {
        std::vector<std::uint8_t> levels(patch.box().size.cells());
        engine_->read_cells(patch.channel(), {excerpt_.place_of(patch.box().origin).value(), patch.box().size}, levels);
        return levels;
    }

    /// Calls `edit(cell, level)` for the cells of a box of the world that it has.
    template <typename Edit>
    void edit_levels(int channel, const Box& box, Edit edit) {
        excerpt_.for_each_piece(box, [&](const Box& piece, Point place) {
            std::vector<std::uint8_t> levels(piece.size.cells());
            engine_->read_cells(channel, {place, piece.size}, levels);
            for_each_cell(piece, [&](Point cell) { edit(cell, levels[piece.offset_of(cell)]); });
            engine_->write_cells(channel, {place, piece.size}, levels);
        });
    }

    void apply_mask() {
        const Mask* const mask = world_.stencils.mask.get();
        for (int channel = 0; channel < channel_count && mask != nullptr; ++channel) {
            edit_levels(channel, whole(world_.size),
                        [=](Point cell, std::uint8_t& level) { level = mask->is_open(cell) ? level : 0; });
        }
    }

    void land_rain(std::span<Patch> patches) {
        for_each_sown_splash(world_, generation_, [&](const Splash& splash, std::uint8_t sown) {
            edit_levels(splash.channel, {splash.first, {32, 1}}, [&](Point cell, std::uint8_t& level) {
                if ((splash.cells >> (cell.x - splash.first.x) & 1) == 0) {
                    return;
                }
                level = rained_on(world_, level, sown);
                for (Patch& patch : patches) {
                    if (patch.channel() == splash.channel && patch.box().contains(cell)) {
                        patch.raise(cell, brightness(sown, world_.full_level()));
                    }
                }
            });
        });
    }

    std::unique_ptr<Engine> engine_;
};

} // namespace

std::unique_ptr<Part> make_level_part(const PartSource& source, const Box& box) {
    return std::make_unique<LevelPart>(source, box);
}

} // namespace chromalife::in_view
