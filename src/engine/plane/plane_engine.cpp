#include "engine/plane/plane_engine.hpp"

#include "core/base/stopwatch.hpp"
#include "core/world/extent.hpp"
#include "core/world/levels.hpp"
#include "core/world/support.hpp"
#include "engine/packed_cells.hpp"
#include "engine/plane/tile_cells.hpp"

#include <set>

namespace chromalife::plane {
namespace {

using SharedCells = PerChannel<std::shared_ptr<SparseCells>>;

/// Calls `make(channel)` for each channel, but once for those that share their cells.
template <typename Make>
auto for_distinct(const SharedCells& cells, Make make) {
    PerChannel<decltype(make(0))> made;
    for (int channel = 0; channel < channel_count; ++channel) {
        const auto first = std::ranges::find(cells, cells[channel]) - cells.begin();
        made[channel] = first < channel ? made[first] : make(channel);
    }
    return made;
}

SharedCells each_after(const SharedCells& cells, std::int64_t generations, const std::function<void()>& heartbeat) {
    return for_distinct(cells, [&](int channel) -> std::shared_ptr<SparseCells> {
        return cells[channel]->after(generations, heartbeat);
    });
}

SparseCells& unshared(std::shared_ptr<SparseCells>& cells) {
    if (cells.use_count() > 1) {
        cells = cells->clone();
    }
    return *cells;
}

} // namespace

class PlaneEngine::Copy final : public CellCopy {
public:
    explicit Copy(PlaneEngine& engine) : CellCopy(engine), engine_(engine) {}

    void take() override { take_ahead(0); }
    void take_ahead(std::int64_t generations) {
        engine_.share_equal_channels();
        cells_ = engine_.cells_;
        owed_ = generations;
    }
    void put_back() override { throw std::logic_error("an unbounded world does not leap"); }
    void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) override {
        sparse(channel)->load_plane(plane, area, groups);
    }
    [[nodiscard]] const SparseCells* sparse(int channel) override {
        if (owed_ > 0) {
            cells_ = each_after(cells_, owed_, [] {});
            owed_ = 0;
        }
        return cells_[channel].get();
    }

private:
    PlaneEngine& engine_;
    Cells cells_;
    std::int64_t owed_ = 0;
};

PlaneEngine::PlaneEngine(const World& world, const EngineOptions& options, Storage storage,
                         std::optional<Storage> rival)
    : Engine(world), heartbeat_(options.heartbeat), storage_(std::move(storage)), rival_(std::move(rival)),
      empty_(empty_cells(storage_)) {
    offers_.unbounded = this;
    sow();
}

PlaneEngine::Cells PlaneEngine::empty_cells(const Storage& storage) const {
    const PerChannel<Rule>& rules = world().rules;
    Cells cells;
    for (int channel = 0; channel < channel_count; ++channel) {
        const auto first = std::ranges::find(rules, rules[channel]) - rules.begin();
        cells[channel] = first < channel ? cells[first] : storage.make_cells(world(), rules[channel]);
    }
    return cells;
}

bool PlaneEngine::can_become(const World& world) const {
    return Engine::can_become(world) && (!method().jumps() || suits(world, Way::hashlife));
}

void PlaneEngine::move_to(const Storage& storage) {
    const Cells empty = empty_cells(storage);
    Cells moved;
    for (int channel = 0; channel < channel_count; ++channel) {
        for (int other = 0; other < channel; ++other) {
            if (cells_[other] == cells_[channel] && empty[other] == empty[channel]) {
                moved[channel] = moved[other];
            }
        }
        if (!moved[channel]) {
            moved[channel] = empty[channel]->clone();
            moved[channel]->assign(cells_[channel]->tree());
        }
    }
    empty_ = empty;
    cells_ = moved;
}

// Advancing

void PlaneEngine::share_equal_channels() {
    for (int channel = 1; channel < channel_count; ++channel) {
        for (int other = 0; other < channel; ++other) {
            if (cells_[other] != cells_[channel] && empty_[other] == empty_[channel] &&
                cells_[other]->equals(*cells_[channel])) {
                cells_[channel] = cells_[other];
            }
        }
    }
}

void PlaneEngine::advance(std::int64_t generations) {
    if (generations == 0) {
        return;
    }
    share_equal_channels();
    const std::function<void()> heartbeat = heartbeat_ && method().jumps() ? heartbeat_ : [] {};
    const auto cells_after = [&](const Cells& from, std::int64_t first, std::int64_t count) {
        Cells later = world().runs_channels_together()
                          ? TileCells::after_together(from, world(), first, count, heartbeat)
                          : each_after(from, count, heartbeat);
        for_distinct(later, [&](int channel) { return updates_made_ += later[channel]->updates_made(); });
        generations_made_ += count;
        return later;
    };
    const Stopwatch stopwatch;
    Cells cells = cells_;
    if (world().rain > 0) {
        for (std::int64_t made = 1; made <= generations; ++made) {
            cells = cells_after(cells, generation() + made - 1, 1);
            land_rain(cells, generation() + made);
        }
    } else {
        cells = cells_after(cells, generation(), generations);
    }
    cells_ = std::move(cells);
    count_generations(generations);
    race_.record(generations, stopwatch.seconds());
    if (rival_ && race_.is_race_due() && suits(world(), Way::hashlife)) {
        hold_race();
    }
}

double PlaneEngine::share_stepped() {
    const Size size = box_of_cells().size;
    const double due = static_cast<double>(generations_made_) * channel_count * static_cast<double>(size.width) *
                       static_cast<double>(size.height);
    return due > updates_made_ ? updates_made_ / due : 1;
}

void PlaneEngine::hold_race() {
    const Population counts = population();
    const auto channel = std::ranges::max_element(counts) - counts.begin();
    std::set<const SparseCells*> distinct;
    for (int one = 0; one < channel_count; ++one) {
        distinct.insert(cells_[counts[one] > 0 ? one : channel].get());
    }
    const auto rival = rival_->make_cells(world(), world().rules[channel]);
    if (race_.is_won_by(rival_->kind, *rival, *cells_[channel], static_cast<int>(distinct.size()))) {
        move_to(*rival_);
        std::swap(storage_, *rival_);
    }
}

void PlaneEngine::land_rain(Cells& cells, std::int64_t generation) const {
    for_each_sown_splash(world(), generation, [&](const Splash& splash, std::uint8_t sown) {
        std::array<std::uint8_t, 32> states{};
        const Box box = intersection({splash.first, {std::ssize(states), 1}}, whole(world().size));
        SparseCells& wet = unshared(cells[splash.channel]);
        read_states(wet, world().rules[splash.channel], box, states);
        for_each_wet_cell(splash, [&](Point cell) {
            states[box.offset_of(cell)] = rained_on(world(), states[box.offset_of(cell)], sown);
        });
        wet.write(box, std::span(states).first(box.size.width));
    });
}

// Writing

void PlaneEngine::sow() {
    cells_ = empty_;
    race_ = {};
    std::vector<std::uint8_t> states;
    for (int channel = 0; channel < channel_count && world().soup.density > 0; ++channel) {
        const SoupRecipe soup(world(), channel);
        for (const Box& box : chunks(soup.box, Index{1} << 22)) {
            PackedCells packed(box, {});
            for_each_cell(packed.groups(), [&](Point group) {
                packed.plane(0)[packed.groups().offset_of(group)] = soup.group({group.x * group_cells, group.y});
            });
            states.resize(box.size.cells());
            packed.unpack(states);
            if (const std::uint8_t sown = sown_state(world(), channel); sown != 1) {
                std::ranges::replace(states, 1, sown);
            }
            replace_cells(channel, box, states);
        }
    }
}

void PlaneEngine::go_to(const Moment& moment) {
    Cells cells = empty_;
    for (int channel = 0; channel < channel_count; ++channel) {
        const auto first = std::ranges::find(moment.cells, moment.cells[channel]) - moment.cells.begin();
        if (first < channel && empty_[first] == empty_[channel]) {
            cells[channel] = cells[first];
        } else if (moment.cells[channel]) {
            unshared(cells[channel]).assign(*moment.cells[channel]);
        }
    }
    cells_ = std::move(cells);
    set_generation(moment.generation);
    revise();
}

void PlaneEngine::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    if (!box.empty()) {
        unshared(cells_[channel]).write(box, states);
    }
}

// Reading

void PlaneEngine::read_colors(const Sampling& sampling, std::span<Color> colors) {
    constexpr Index side = 256;
    std::ranges::fill(colors, Color{});
    const Box all = whole(sampling.blocks());
    std::vector<Color> some;
    for_each_cell(squares_touching(all, side), [&](Point square) {
        const Box blocks = intersection(all, cells_of_squares({square, {1, 1}}, side));
        const Sampling part = sampling.part(blocks);
        if (std::ranges::any_of(cells_, [&](const auto& cells) { return cells->has_cells_in(part.box); })) {
            some.resize(blocks.size.cells());
            Engine::read_colors(part, some);
            copy_box(blocks, some.data(), blocks, colors.data(), all);
        }
    });
}

Box PlaneEngine::box_of_cells() {
    if (!bounds_at_revision_ || bounds_at_revision_->first != revision()) {
        const auto [red, green, blue] = for_distinct(cells_, [&](int channel) { return cells_[channel]->bounds(); });
        bounds_at_revision_ = {revision(), across_bounded_side(world(), box_around(red, box_around(green, blue)))};
    }
    return bounds_at_revision_->second;
}

Population PlaneEngine::population() {
    return for_distinct(cells_, [&](int channel) { return cells_[channel]->population(); });
}

std::unique_ptr<CellCopy> PlaneEngine::make_cell_copy() {
    return std::make_unique<Copy>(*this);
}

std::unique_ptr<CellCopy> PlaneEngine::copy_ahead(std::int64_t generations) {
    auto copy = std::make_unique<Copy>(*this);
    copy->take_ahead(generations);
    return copy;
}

} // namespace chromalife::plane
