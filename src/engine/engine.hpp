#pragma once

#include "core/world/cell_tree.hpp"
#include "core/world/world.hpp"
#include "engine/engine_options.hpp"
#include "engine/sampling.hpp"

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

/// What a view does about trails that are not stored.
enum class TrailWait {
    /// It waits for them, however many they are.
    always,
    /// It waits for them, unless they are too many to store. Then it shows the cells.
    if_storable,
    /// It shows their cells, and they follow when they are ready.
    never,
};

/// An unbounded world cannot go on. It is left whole, at a generation that it had reached.
class Outgrown : public Error {
public:
    using Error::Error;
};

class DeviceImages;
class Engine;
class Proof;
class Unbounded;

/// Where a view gets its colors from.
struct ColorSource {
    Engine* source;
    Sampling sampling;
};

/// Holds a world and advances it. An engine starts at generation 0 with its world's soup.
/// Every box lies inside the world, and every span has one value for each cell of its box.
class Engine {
public:
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] std::int64_t generation() const { return generation_; }
    /// Grows whenever a cell or a trail may have changed.
    [[nodiscard]] std::int64_t revision() const { return revision_; }

    /// May return before the work is done.
    virtual void advance(std::int64_t generations) = 0;
    /// Tells it that no trail is likely to be read before this generation, for one that advances in several calls.
    virtual void foresee_look(std::int64_t /*generation*/) {}
    /// Returns once the device has done what it was given. Trails may still lag behind.
    virtual void wait() {}
    /// Has any trails that lag behind catch up. It may return before the work is done.
    virtual void complete_trails() {}
    /// Returns once cells and trails are complete.
    void finish() {
        complete_trails();
        wait();
    }

    /// Whether restart() and change() can take `world`: it must be stored just as the present one is.
    [[nodiscard]] virtual bool can_become(const World& world) const;
    /// Replaces all cells and trails with the soup of `world`, at generation 0.
    void restart(const World& world);
    /// For cells and trails that come from a world that had run this far.
    /// Call it before writing them.
    virtual void set_generation(std::int64_t generation) { generation_ = generation; }
    /// Keeps the cells and trails, and goes on under other rules, edges, rates or rain.
    void change(const World& world);

    virtual void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) = 0;
    /// Each state must be one that the channel's rule has. Trails stay as they are.
    void write_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
        ++revision_;
        replace_cells(channel, box, states);
    }
    /// The same as a soup, pattern or brush places them: a live cell's trail starts at v1, and any other at 0.
    virtual void place_cells(int channel, const Box& box, std::span<const std::uint8_t> states);
    /// These two need a world with trails.
    virtual void read_trails(int channel, const Box& box, std::span<float> trails) = 0;
    void write_trails(int channel, const Box& box, std::span<const float> trails) {
        ++revision_;
        replace_trails(channel, box, trails);
    }
    /// The cells of whole layers in all channels, as compactly as the engine stores them, for another of its kind.
    [[nodiscard]] virtual std::string read_halo(Layers layers);
    /// Takes those, and spares all work on the trails of these layers, which mean nothing from then on.
    virtual void write_halo(Layers layers, std::string_view bytes);
    /// For a world without trails: all of its cells become those of as many layers of another engine of its kind.
    virtual void copy_layers(Engine& from, Layers layers) { write_halo({0, layers.count}, from.read_halo(layers)); }
    /// All of a bounded world. Along an infinite side, just what holds the cells that are not dead in any channel, so
    /// it may be empty.
    [[nodiscard]] virtual Box bounds() { return whole(world_.size); }
    /// All of a flat world's channel. On an unbounded one it takes no time for empty space.
    [[nodiscard]] virtual CellTree read_tree(int channel);
    /// The rounded mean of each block's color bytes.
    virtual void read_colors(const Sampling& sampling, std::span<Color> colors);

    // These matter only for an engine that does not store all trails.

    [[nodiscard]] virtual KeepTrails kept_trails() const { return KeepTrails::all; }
    /// A view calls this before it reads colors.
    [[nodiscard]] virtual ColorSource look_at(const Sampling& sampling, TrailWait /*trail_wait*/) {
        return {this, sampling};
    }
    /// Takes in any trails that have been rebuilt in the background, which makes a new revision.
    virtual void take_in_rebuilt_trails() {}
    /// Null unless one is asked for now.
    [[nodiscard]] Proof* proof() const { return proof_; }
    /// How many of the trails that were read could not be proved exact. Each counts once in a generation.
    [[nodiscard]] virtual std::int64_t inexact_trails() const { return 0; }
    /// Those of them that were read in the present generation.
    [[nodiscard]] virtual std::int64_t inexact_trails_now() const { return 0; }

    /// Null where a view has to read the colors and upload them. There is no default, so that an engine that wraps
    /// another cannot fall back to that unnoticed.
    [[nodiscard]] virtual DeviceImages* device_images() = 0;
    /// Null unless the world is.
    [[nodiscard]] virtual Unbounded* unbounded() { return nullptr; }
    [[nodiscard]] virtual Method method() const { return {}; }

    [[nodiscard]] virtual Population population() = 0;
    /// For graphs: a recent population, or nothing if getting one would mean waiting for the device.
    [[nodiscard]] virtual std::optional<Census> poll_population() { return Census{generation_, population()}; }

protected:
    explicit Engine(World world) : world_(std::move(world)) {}

    void revise() { ++revision_; }
    void count_generations(std::int64_t generations) {
        generation_ += generations;
        ++revision_;
    }
    virtual void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) = 0;
    virtual void replace_trails(int channel, const Box& box, std::span<const float> trails) = 0;
    /// Fills the cells and trails with the soup of world().
    virtual void sow() = 0;
    /// Called after the rules or the edges of world() have changed. It may compile shaders.
    virtual void adopt_rules() = 0;
    /// Called after that too, and after the trail mode, rates or rain have changed, as a slider does many times a
    /// second.
    virtual void adopt_rates() {}

private:
    friend Proof;

    Proof* proof_ = nullptr;
    World world_;
    std::int64_t generation_ = 0;
    std::int64_t revision_ = 0;
};

} // namespace chromalife
