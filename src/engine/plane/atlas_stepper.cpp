#include "core/world/extent.hpp"
#include "core/world/whereabouts.hpp"
#include "engine/packed_cells.hpp"
#include "engine/plane/steppers.hpp"

#include <bit>
#include <cstring>

namespace chromalife::plane {
namespace {

/// The most cells in a channel of the atlas, unless one page has more.
constexpr Index most_atlas_cells = Index{1} << 26;

Index power_of_two_from(Index length) {
    return static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(length)));
}

class AtlasStepper final : public PageStepper {
public:
    AtlasStepper(const World& world, const Rule& rule, MakeEngine make_engine)
        : world_(without_trails(without_soup(world))), runs_down_(world.topology().y.is_infinite),
          lanes_(world.runs_channels_together() ? 1 : channel_count), make_engine_(std::move(make_engine)) {
        if (!world.runs_channels_together()) {
            world_.rules.fill(rule);
        }
        world_.rain = 0;
    }

    void resume(const World& world, std::int64_t generation) override {
        world_.size = world.size;
        world_.seed = world.seed;
        world_.parameters = world.parameters;
        generation_ = generation;
    }

    void run(std::span<const PagePlan> plans, int generations, const Visit& fill, const Visit& collect) override {
        if (plans.empty()) {
            return;
        }
        fit_atlas(plans);
        const Index room = length_of(atlas_->world().size);
        for (auto next = plans.begin(); next != plans.end();) {
            std::vector<Slot> slots;
            for (int lane = 0; lane < lanes_; ++lane) {
                for (Index at = 0; next != plans.end() && at + length_of(next->size) <= room; ++next) {
                    const Point corner = runs_down_ ? Point{0, at} : Point{at, 0};
                    for (int channel = 0; channel < channel_count / lanes_; ++channel) {
                        slots.push_back({&*next, channel, lane + channel, {corner, next->size}});
                    }
                    at += length_of(next->size);
                }
            }
            if (world_.has_levels()) { // Its engines skip empty space, so what earlier pages left would cost time.
                atlas_->restart(atlas_->world());
            }
            if (world_.has_programs()) {
                locate(slots);
            }
            std::ranges::for_each(slots, [&](const Slot& slot) { upload(slot, fill); });
            atlas_->advance(generations);
            std::ranges::for_each(slots, [&](const Slot& slot) { download(slot, collect); });
        }
        generation_ += generations;
    }

private:
    struct Slot {
        const PagePlan* plan;
        int channel;
        int atlas_channel;
        Box box;
    };

    /// In the direction in which pages follow one another.
    [[nodiscard]] Index length_of(Size size) const {
        return runs_down_ ? size.height : round_up(size.width, group_cells);
    }

    /// Its sides are powers of two, since a new one has to compile its shaders.
    void fit_atlas(std::span<const PagePlan> plans) {
        Size largest{0, 0};
        Index total = 0;
        for (const PagePlan& plan : plans) {
            largest = {std::max(largest.width, plan.size.width), std::max(largest.height, plan.size.height)};
            total += length_of(plan.size);
        }
        const Index across = !runs_down_
                                 ? largest.height
                                 : (world_.topology().x.is_infinite ? power_of_two_from(largest.width) : largest.width);
        const Index length = power_of_two_from(
            std::max(length_of(largest), std::min({total / lanes_, most_atlas_cells / across, max_side_2d})));
        const Size wanted = runs_down_ ? Size{across, length} : Size{length, across};
        const Size size = atlas_ ? atlas_->world().size : Size{};
        if (size.width < wanted.width || size.height < wanted.height || size.cells() > 8 * wanted.cells()) {
            atlas_.reset();
            atlas_ = make_engine_(cut_out(world_, wanted));
        }
    }

    void locate(std::span<const Slot> slots) {
        World located = cut_out(world_, atlas_->world().size);
        const auto whereabouts = std::make_shared<Whereabouts>(located.size, world_.size);
        for (const Slot& slot : slots) {
            for (const Piece& piece : slot.channel == 0 ? slot.plan->pieces : std::span<const Piece>()) {
                const Point corner{slot.box.origin.x + piece.first_word * tile_side, slot.box.origin.y};
                whereabouts->add({corner, {piece.cells.size.width, slot.box.size.height}}, piece.cells.origin);
            }
        }
        located.whereabouts = whereabouts;
        atlas_->change(located);
        atlas_->set_generation(generation_);
    }

    void upload(const Slot& slot, const Visit& fill) {
        const Rule& rule = world_.rules[slot.atlas_channel];
        Page page(world_, rule, slot.plan->size);
        fill(*slot.plan, slot.channel, page);
        PackedCells cells(slot.box, StateCode(rule));
        auto* const packed = dynamic_cast<PackedEngine*>(atlas_.get());
        for (int plane = 0; plane < page.planes(); ++plane) {
            page.layout().load(page.plane(plane), whole(cells.groups().size), cells.plane(plane));
            if (packed != nullptr) {
                packed->store_plane(slot.atlas_channel, plane, cells.groups(), cells.plane(plane));
            }
        }
        if (packed == nullptr) {
            states_.resize(slot.box.size.cells());
            cells.unpack(states_);
            atlas_->write_cells(slot.atlas_channel, slot.box, states_);
        }
    }

    void download(const Slot& slot, const Visit& collect) {
        const Rule& rule = world_.rules[slot.atlas_channel];
        Page page(world_, rule, slot.plan->size);
        PackedCells cells(slot.box, StateCode(rule));
        if (rule.has_levels()) {
            states_.resize(slot.box.size.cells());
            atlas_->read_cells(slot.atlas_channel, slot.box, states_);
            cells.pack(states_);
        }
        const auto [width, height, depth] = cells.groups().size;
        for (int plane = 0; plane < page.planes(); ++plane) {
            if (!rule.has_levels()) {
                atlas_->load_plane(slot.atlas_channel, plane, cells.groups(), cells.plane(plane));
            }
            for (Index y = 0; y < height; ++y) {
                std::memcpy(page.row(plane, y), &cells.plane(plane)[y * width], width * sizeof(CellGroup));
            }
        }
        collect(*slot.plan, slot.channel, page);
    }

    World world_;
    std::int64_t generation_ = 0;
    bool runs_down_;
    /// How many pages can lie in the same place.
    int lanes_;
    MakeEngine make_engine_;
    std::unique_ptr<Engine> atlas_;
    std::vector<std::uint8_t> states_;
};

} // namespace

std::unique_ptr<PageStepper> make_atlas_stepper(const World& world, const Rule& rule, MakeEngine make_engine) {
    return std::make_unique<AtlasStepper>(world, rule, std::move(make_engine));
}

} // namespace chromalife::plane
