#include "core/world/extent.hpp"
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
          make_engine_(std::move(make_engine)) {
        world_.rules.fill(rule);
        world_.rain = 0;
    }

    void run(std::span<const PagePlan> plans, int generations, const Visit& fill, const Visit& collect) override {
        if (plans.empty()) {
            return;
        }
        fit_atlas(plans);
        const Index room = length_of(atlas_->world().size);
        for (auto next = plans.begin(); next != plans.end();) {
            std::vector<Slot> slots;
            for (int channel = 0; channel < channel_count; ++channel) {
                for (Index at = 0; next != plans.end() && at + length_of(next->size) <= room; ++next) {
                    const Point corner = runs_down_ ? Point{0, at} : Point{at / group_cells, 0};
                    slots.push_back(
                        {&*next, channel, {corner, {ceil_div(next->size.width, group_cells), next->size.height}}});
                    at += length_of(next->size);
                }
            }
            std::ranges::for_each(slots, [&](const Slot& slot) { upload(slot, fill); });
            atlas_->advance(generations);
            std::ranges::for_each(slots, [&](const Slot& slot) { download(slot, collect); });
        }
    }

private:
    struct Slot {
        const PagePlan* plan;
        int channel;
        /// Its x and width count groups.
        Box area;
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
            std::max(length_of(largest), std::min({total / channel_count, most_atlas_cells / across, max_side_2d})));
        const Size wanted = runs_down_ ? Size{across, length} : Size{length, across};
        const Size size = atlas_ ? atlas_->world().size : Size{};
        if (size.width < wanted.width || size.height < wanted.height || size.cells() > 8 * wanted.cells()) {
            atlas_.reset();
            atlas_ = make_engine_(cut_out(world_, wanted));
        }
    }

    void upload(const Slot& slot, const Visit& fill) {
        Page page(world_, world_.rules[0], slot.plan->size);
        fill(*slot.plan, page);
        groups_.resize(slot.area.size.cells());
        for (int plane = 0; plane < page.planes(); ++plane) {
            page.layout().load(page.plane(plane), whole(slot.area.size), groups_);
            atlas_->store_plane(slot.channel, plane, slot.area, groups_);
        }
    }

    void download(const Slot& slot, const Visit& collect) {
        Page page(world_, world_.rules[0], slot.plan->size);
        const auto [width, height, depth] = slot.area.size;
        groups_.resize(slot.area.size.cells());
        for (int plane = 0; plane < page.planes(); ++plane) {
            atlas_->load_plane(slot.channel, plane, slot.area, groups_);
            for (Index y = 0; y < height; ++y) {
                std::memcpy(page.row(plane, y), &groups_[y * width], width * sizeof(CellGroup));
            }
        }
        collect(*slot.plan, page);
    }

    World world_;
    bool runs_down_;
    MakeEngine make_engine_;
    std::unique_ptr<PackedEngine> atlas_;
    std::vector<CellGroup> groups_;
};

} // namespace

std::unique_ptr<PageStepper> make_atlas_stepper(const World& world, const Rule& rule, MakeEngine make_engine) {
    return std::make_unique<AtlasStepper>(world, rule, std::move(make_engine));
}

} // namespace chromalife::plane
