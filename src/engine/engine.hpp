#pragma once

#include "core/world/cell_tree.hpp"
#include "core/world/world.hpp"
#include "engine/cell_source.hpp"
#include "engine/trail_store.hpp"

#include <chromalife/error.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace chromalife {

/// The cells of each channel that are not dead.
using Population = PerChannel<std::int64_t>;

struct Census {
    std::int64_t generation;
    Population population;
};

/// How an engine goes about its work at present, for the benchmark.
struct Method {
    /// The most generations by which the trails may lag behind the cells.
    int batch = 1;
    /// On the gpu engine: the generations in one dispatch, and the rows that one invocation walks down, if it chooses.
    std::optional<int> fuse;
    std::optional<Index> strip;
    /// Whether it has yet to try other ways.
    bool is_tuning = false;
    /// The generations that leaps have spared it folding, so far.
    std::int64_t leapt = 0;
    /// On an unbounded world: the engine that has the cells now.
    std::optional<EngineKind> kind;
    /// Of a world that is spread over processes: how many have a part, and the mean of what they have sent one another
    /// for a generation, in all.
    std::optional<int> processes;
    double halo_bytes = 0;

    /// Whether many generations at once may take little longer than a few.
    [[nodiscard]] bool jumps() const { return kind == EngineKind::hashlife; }
};

/// An unbounded world cannot go on. It is left whole, at a generation that it had reached.
class Outgrown : public Error {
public:
    using Error::Error;
};

class CellCopy;
class DeviceImages;
class DevicePlanes;
class Halos;
class Proof;
class Unbounded;

/// Holds a world's cells and advances them. An engine starts at generation 0 with its world's soup. Trails are the
/// business of its TrailStore, and what only some engines can do is offered through the other Capabilities.
///
/// Every box lies inside the world, and every span has one value for each cell of its box.
class Engine : public CellSource {
public:
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] std::int64_t generation() const { return generation_; }
    /// Grows whenever a cell or a trail may have changed.
    [[nodiscard]] std::int64_t revision() const { return revision_; }
    [[nodiscard]] virtual Method method() const { return {}; }
    /// Of the cell updates that its generations so far stand for, the share that it has made and not skipped. It may
    /// wait for the device.
    [[nodiscard]] virtual double share_stepped() { return 1; }

    // Time

    /// May return before the work is done.
    virtual void advance(std::int64_t generations) = 0;
    /// Returns once the device has done what it was given. Trails may still lag behind.
    virtual void wait() {}
    /// Returns once cells and trails are complete.
    void finish() {
        complete_trails();
        wait();
    }

    /// Whether restart() and change() can take `world`: it must be stored just as the present one is.
    [[nodiscard]] virtual bool can_become(const World& world) const;
    /// Replaces all cells and trails with the soup of `world`, at generation 0.
    void restart(const World& world);
    /// For cells and trails that come from a world that had run this far. Call it before writing them.
    virtual void set_generation(std::int64_t generation) { generation_ = generation; }
    /// Keeps the cells and trails, and goes on under other rules, edges, rates or rain.
    void change(const World& world);

    // Cells

    /// By default by way of read_cells(), in a flat world.
    void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) override;
    /// Each state must be one that the channel's rule has. Trails stay as they are.
    void write_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
        ++revision_;
        replace_cells(channel, box, states);
    }
    /// The same as a soup, pattern or brush places them: a live cell's trail starts at v1, and any other at 0.
    void place_cells(int channel, const Box& box, std::span<const std::uint8_t> states);
    /// It holds nothing until it is taken. By default it is in the host's memory, and the world is flat and bounded.
    [[nodiscard]] virtual std::unique_ptr<CellCopy> make_cell_copy();

    /// All of a bounded world. Along an infinite side, just what holds the cells that are not dead in any channel, so
    /// it may be empty.
    [[nodiscard]] Box bounds();
    /// All of a flat world's channel. On an unbounded one it takes no time for empty space.
    [[nodiscard]] CellTree read_tree(int channel);
    [[nodiscard]] virtual Population population() = 0;
    /// For graphs: a recent population, or nothing if getting one would mean waiting for the device.
    [[nodiscard]] virtual std::optional<Census> poll_population() { return Census{generation_, population()}; }

    // Trails

    /// These two need a world with trails.
    void read_trails(int channel, const Box& box, std::span<float> trails) {
        offers_.trails->get_trails(channel, box, trails);
    }
    void write_trails(int channel, const Box& box, std::span<const float> trails) {
        ++revision_;
        offers_.trails->put_trails(channel, box, trails);
    }
    /// Tells it that no trail is likely to be read before this generation, for one that advances in several calls.
    void foresee_look(std::int64_t generation);
    /// Has any trails that lag behind catch up. It may return before the work is done.
    void complete_trails();
    [[nodiscard]] KeepTrails kept_trails() const;
    /// Takes in any trails that have been rebuilt in the background, which makes a new revision.
    void take_in_rebuilt_trails();
    /// Null unless one is asked for now.
    [[nodiscard]] Proof* proof() const { return proof_; }
    /// How many of the trails that were read could not be proved exact. Each counts once in a generation.
    [[nodiscard]] std::int64_t inexact_trails() const { return inexact().in_all; }
    /// Those of them that were read in the present generation.
    [[nodiscard]] std::int64_t inexact_trails_now() const { return inexact().in_generation; }

    // Colors

    /// A view calls this before it reads colors.
    [[nodiscard]] ColorSource look_at(const Sampling& sampling, TrailWait trail_wait);
    /// The rounded mean of each block's color bytes.
    virtual void read_colors(const Sampling& sampling, std::span<Color> colors);

    // Capabilities

    [[nodiscard]] TrailStore* trail_store() { return offers_.trails; }
    [[nodiscard]] DeviceImages* device_images() { return offers_.device_images; }
    [[nodiscard]] DevicePlanes* device_planes() { return offers_.device_planes; }
    [[nodiscard]] Unbounded* unbounded() { return offers_.unbounded; }
    [[nodiscard]] Halos* halos() { return offers_.halos; }

protected:
    /// An engine's constructor fills in those that it has.
    struct Capabilities {
        /// Only one that never runs a world with trails goes without.
        TrailStore* trails = nullptr;
        /// Without them, a view has to read the colors and upload them.
        DeviceImages* device_images = nullptr;
        DevicePlanes* device_planes = nullptr;
        /// Exactly where the world is.
        Unbounded* unbounded = nullptr;
        Halos* halos = nullptr;
    };

    explicit Engine(World world) : world_(std::move(world)) {}

    void revise() { ++revision_; }
    void count_generations(std::int64_t generations) {
        generation_ += generations;
        ++revision_;
    }
    virtual void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) = 0;
    /// Fills the cells and trails with the soup of world().
    virtual void sow() = 0;
    /// Called after the rules or the edges of world() have changed. It may compile shaders.
    virtual void adopt_rules() = 0;
    /// Called after that too, and after the trail mode, rates, rain or parameters have changed, as a slider does many
    /// times a second.
    virtual void adopt_rates() {}

    Capabilities offers_;

private:
    friend Proof;

    [[nodiscard]] InexactTrails inexact() const;

    Proof* proof_ = nullptr;
    World world_;
    std::int64_t generation_ = 0;
    std::int64_t revision_ = 0;
};

} // namespace chromalife
