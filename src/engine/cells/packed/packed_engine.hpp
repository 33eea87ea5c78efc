#pragma once

#include "engine/cells/packed/leaper.hpp"
#include "engine/cells/packed/likeness.hpp"
#include "engine/cells/packed/plan.hpp"
#include "engine/halos.hpp"

namespace chromalife {

/// What the two tuned engines share: bit-packed cells in a ring of generations, and the store of all trails, which is
/// built in because it folds them straight from that ring.
///
/// Trails never feed back into cells. So a step touches only bits, and a tile's trails absorb the generations in the
/// ring when they are seen or read, or when the ring is about to overwrite one that they need. Over a long stretch, the
/// Leaper spares them even that. Channels that are blank or equal are not stepped, and neither are blocks that sleep.
///
/// An `area` is a box on the plan's sheet.
class PackedEngine : public Engine, private TrailStore, public Halos {
public:
    [[nodiscard]] const Plan& plan() const { return plan_; }
    /// The generations that a tile's trails have yet to absorb.
    [[nodiscard]] int pending_generations(Index tile) const { return pending_[tile]; }

    void advance(std::int64_t generations) final;
    [[nodiscard]] double share_stepped() final;
    void set_generation(std::int64_t generation) final;
    [[nodiscard]] Method method() const override {
        return {.batch = plan_.batch, .leapt = leaper_.generations_leapt()};
    }

    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) final;
    void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) override = 0;

    /// For a flat world without trails: replaces all cells with those of another of its size and states.
    void copy_planes(CellSource& from);
    /// The reverse of load_plane(). The area's trails must be up to date.
    void store_plane(int channel, int plane, const Box& area, std::span<const CellGroup> groups);
    void force_leap_window(int generations) { leaper_.force_window(generations); }
    void force_sleep() {
        is_sleep_forced_ = true;
        wake_all();
    }
    /// Gives every cell the trail of one that has just been placed.
    void start_trails();

protected:
    PackedEngine(const World& world, const Plan& plan, const EngineOptions& options)
        : Engine(world), plan_(plan), sleeps_(options.sleeps()), pending_(plan.tiles()), leaper_(*this, options) {
        offers_ = {.trails = this, .halos = this};
    }

    /// The ring's slot for the generation `offset` after the present one.
    [[nodiscard]] int slot(int offset = 0) const { return static_cast<int>(wrapped(head_ + offset, plan_.slots())); }
    /// The rows of the sheet from a box's first to its last.
    [[nodiscard]] Box area_around(const Box& box) const;
    /// The most generations that step() is asked for at once.
    [[nodiscard]] int longest_run(bool fills_ring) const;
    /// After this, pending_generations() says all that the trails lack.
    void end_leap() { leaper_.land(); }
    void fold_late(const Box& area);
    void mark_folded(Index tile) { pending_[tile] = 0; }

    void fold_all();
    [[nodiscard]] bool is_leaping() const { return leaper_.is_leaping(); }

    [[nodiscard]] bool sleeps() const { return sleeps_; }
    [[nodiscard]] bool is_sleep_forced() const { return is_sleep_forced_; }
    [[nodiscard]] const Likeness& likeness() const { return likeness_; }
    /// Gives every channel cells and trails of its own.
    void part_channels();
    /// The same where all of them have just been overwritten, or are about to be.
    void forget_likeness();

    /// Prepares the steps for the rules and edges of world().
    virtual void compile_rules() = 0;
    /// The same for its trail mode and rates.
    virtual void prepare_rates() = 0;
    /// Fills the cells with the soup of world().
    virtual void sow_soup() = 0;
    /// For start_trails().
    virtual void place_trails() = 0;
    /// Makes generations and returns the slot of the last. They fill the next slots, which are free, or else go back
    /// and forth between a slot and its partner.
    [[nodiscard]] virtual int step(int generations, bool fills_ring) = 0;
    /// Clears the cells of the present slot that the mask closes.
    virtual void apply_mask() = 0;
    /// Adds the present generation's rain to the present slot.
    virtual void land_rain() = 0;
    /// Brings the trails of these tiles up to date.
    virtual void fold(std::span<const Index> tiles) = 0;
    [[nodiscard]] virtual std::unique_ptr<TrailBounds> make_trail_bounds() = 0;
    /// Of the memory that the engine lives in.
    [[nodiscard]] virtual std::int64_t free_bytes() const = 0;

    /// Whether compare_channels() is worth its cost before a run of that length.
    [[nodiscard]] virtual bool is_worth_comparing(std::int64_t /*generations*/) const { return true; }
    [[nodiscard]] virtual ChannelComparison compare_channels() = 0;
    /// Copies the present cells and the trails, which are up to date, of each twin's source to its own storage.
    virtual void fill_twins() = 0;
    /// Called after likeness() has changed. A blank channel has to be so in every slot.
    virtual void adopt_likeness() = 0;

    /// Whether any blocks may be asleep, so that wake() has something to do.
    [[nodiscard]] virtual bool has_sleepers() const = 0;
    /// Tells that cells or trails of a flat world have changed by other means than the rule.
    virtual void wake(int channel, const Box& cells) = 0;
    virtual void wake_all() = 0;
    /// Of the cells that are stepped or asleep, the share that was lately found near restless ones.
    [[nodiscard]] virtual double restless_share() const = 0;
    /// The cell updates that sleep has spared it so far.
    [[nodiscard]] virtual double updates_slept() = 0;

    virtual void write_plane(int channel, int plane, const Box& area, std::span<const CellGroup> groups) = 0;
    virtual void load_trails(int channel, const Box& area, std::span<float> trails) = 0;
    virtual void store_trails(int channel, const Box& area, std::span<const float> trails) = 0;

private:
    friend class Leaper;

    void sow() final;
    void adopt_rules() final;
    void adopt_rates() final;
    void run(std::int64_t generations, Pace pace);
    void wake_under_rain();
    void set_likeness(const Likeness& likeness);
    /// Comes before a channel's cells or trails are written.
    void prepare_write(int channel, const Box& cells);
    void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) final;
    void get_trails(int channel, const Box& box, std::span<float> trails) final;
    void put_trails(int channel, const Box& box, std::span<const float> trails) final;
    void catch_up() final;
    void expect_look(std::int64_t generation) final { leaper_.foresee_look(generation); }
    [[nodiscard]] std::string get_halo(Layers layers) final;
    void put_halo(Layers layers, std::string_view bytes) final;
    void store_halo(Layers layers, std::string_view bytes);
    /// Calls `visit(channel, plane, area, groups)` with room for each plane of those layers.
    template <typename Visit>
    void for_each_plane(Layers layers, Visit visit) const;
    void fold_now(std::vector<Index> tiles);
    void make_room(int generations);
    /// Calls `visit(area, values)` for each part of a box that is contiguous on the sheet.
    template <typename Value, typename Visit>
    void for_each_area(const Box& box, std::span<Value> values, Visit visit) const;

    Plan plan_;
    bool sleeps_;
    bool is_sleep_forced_ = false;
    std::vector<int> pending_;
    int head_ = 0;
    Pace last_pace_ = Pace::bare;
    /// The generations that it has made, some of them twice in a leap, and the same summed over the stepped channels.
    std::int64_t steps_ = 0;
    std::int64_t channel_steps_ = 0;
    Likeness likeness_;
    /// The count of steps from which the channels are to be compared, if they have been written since they last were.
    std::optional<std::int64_t> comparison_due_;
    Leaper leaper_;
};

/// For checking leaps in a short run: an engine that can leap, and has yet to advance, does so however short the
/// stretch, and tries to prove the trails with this many generations first.
inline void force_leaps(Engine& engine, int window) {
    if (auto* const packed = dynamic_cast<PackedEngine*>(&engine)) {
        packed->force_leap_window(window);
    }
}

/// For checking sleep in a small world: blocks that can sleep do so, whether or not it pays.
inline void force_sleep(Engine& engine) {
    if (auto* const packed = dynamic_cast<PackedEngine*>(&engine)) {
        packed->force_sleep();
    }
}

} // namespace chromalife
