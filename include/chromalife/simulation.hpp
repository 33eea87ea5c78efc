#pragma once

#include <chromalife/error.hpp>
#include <chromalife/options.hpp>
#include <chromalife/pool.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chromalife {

enum class Channel { red, green, blue };

/// A box of cells, such as `{.x = 10, .y = 20, .width = 3, .height = 3}`. Its values are stored with x running fastest,
/// then y, then z.
struct Region {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::int64_t depth = 1;

    bool operator==(const Region&) const = default;
};

struct Picture {
    std::int64_t width = 0;
    std::int64_t height = 0;
    /// Three bytes a pixel, row by row from the top.
    std::vector<std::uint8_t> rgb;
};

/// Is called on the caller's own thread about twenty times a second, with the generations done and the most that there
/// may be. If it throws, the work stops at a whole generation, and then the exception goes on to the caller.
using Progress = std::function<void(std::int64_t done, std::int64_t total)>;

struct Cycle {
    /// The first generation that comes again, and the least number of generations after which it does.
    std::int64_t start = 0;
    std::int64_t period = 0;
};

/// How many objects there are of each apgcode. What is no separate periodic object counts under "active".
using ObjectCounts = std::map<std::string, std::int64_t>;

/// What a pattern becomes, as `chromalife identify` says it.
struct Identity {
    /// "still life", "oscillator", "spaceship", "dies", "settles", "gun", "puffer" or "unsettled".
    std::string kind;
    /// Counted from the present one: where the cycle starts, or it has become its objects, or the search ended.
    std::int64_t generation = 0;
    std::int64_t population = 0;
    /// 0 without a cycle.
    std::int64_t period = 0;
    std::int64_t dx = 0;
    std::int64_t dy = 0;
    /// Empty where there is none.
    std::string apgcode;
    /// Of the objects that it ends as, if it does and they have apgcodes.
    std::optional<ObjectCounts> census;
};

/// A world of three channels, and the engine that advances it.
///
/// It works on a thread of its own, so it never touches the caller's OpenGL context, and any thread may call it.
/// A bad argument or file throws an InputError, and any other failure an Error or std::bad_alloc.
class Simulation {
public:
    /// `progress` follows any generations that are replayed or skipped first.
    CHROMALIFE_EXPORT explicit Simulation(const Options& options = {}, const Pool& pool = {},
                                          const Progress& progress = {});
    /// Starts from a pattern, image, scene or checkpoint. The options override what it says. Where no file has that
    /// name, it may be an apgcode or a pattern's text.
    [[nodiscard]] CHROMALIFE_EXPORT static Simulation open(const std::filesystem::path& file,
                                                           const Options& options = {}, const Pool& pool = {},
                                                           const Progress& progress = {});
    /// Starts from an array, on a torus of its size. Its shape is {H, W} or {D, H, W} for all channels alike, or has a
    /// 3 before those.
    [[nodiscard]] CHROMALIFE_EXPORT static Simulation from_cells(const std::vector<std::int64_t>& shape,
                                                                 std::span<const std::uint8_t> cells,
                                                                 const Options& options = {}, const Pool& pool = {},
                                                                 const Progress& progress = {});

    /// One that has been moved from may only be assigned to or destroyed.
    CHROMALIFE_EXPORT Simulation(Simulation&& other) noexcept;
    CHROMALIFE_EXPORT Simulation& operator=(Simulation&& other) noexcept;
    CHROMALIFE_EXPORT ~Simulation();

    CHROMALIFE_EXPORT void advance(std::int64_t generations = 1, const Progress& progress = {});
    /// Stops as soon as the cells of all channels repeat in place. Nothing if they have not within `most` generations.
    CHROMALIFE_EXPORT std::optional<Cycle> advance_until_stable(std::int64_t most, const Progress& progress = {});
    /// Changes settings of the world or the view, all or none. Those that would start it over are refused.
    CHROMALIFE_EXPORT void set(const Options& options);

    [[nodiscard]] CHROMALIFE_EXPORT std::int64_t generation() const;
    /// The whole world.
    [[nodiscard]] CHROMALIFE_EXPORT Region bounds() const;
    /// The value in force, in its canonical spelling: the seed that was drawn, say, or the engine that was chosen.
    /// For sleep, batch, tile, threads, fuse and device it is what was given. Empty where there is none, or it does not
    /// apply.
    [[nodiscard]] CHROMALIFE_EXPORT std::string option(std::string_view key) const;
    /// What the program would have told its user so far, such as that a file may be cut short.
    [[nodiscard]] CHROMALIFE_EXPORT std::vector<std::string> notices() const;
    /// Those of them that are about the input or the result, and not about the machine.
    [[nodiscard]] CHROMALIFE_EXPORT std::vector<std::string> warnings() const;

    /// The cells that are not dead.
    [[nodiscard]] CHROMALIFE_EXPORT std::int64_t population(Channel channel) const;
    /// 0 is dead and 1 is alive. Higher states are dying ones, unless a table, a program or marks give them another
    /// meaning. Under Lenia they are levels.
    [[nodiscard]] CHROMALIFE_EXPORT std::vector<std::uint8_t> cells(Channel channel, const Region& region) const;
    /// From 0 to 1. Throws an InputError if trails are off.
    [[nodiscard]] CHROMALIFE_EXPORT std::vector<float> trails(Channel channel, const Region& region) const;
    /// The same two into the caller's memory, which has a value for each cell of the region.
    CHROMALIFE_EXPORT void read(Channel channel, const Region& region, std::span<std::uint8_t> cells) const;
    CHROMALIFE_EXPORT void read(Channel channel, const Region& region, std::span<float> trails,
                                const Progress& progress = {}) const;
    /// What the view options show. Those in `view` hold for this picture alone.
    [[nodiscard]] CHROMALIFE_EXPORT Picture picture(const Options& view = {}, const Progress& progress = {}) const;
    /// What becomes of the red channel, in a copy of the world. Without `most`, it tries 100,000 generations, or fewer
    /// for a pattern that explodes.
    [[nodiscard]] CHROMALIFE_EXPORT Identity identify(std::optional<std::int64_t> most = {},
                                                      const Progress& progress = {}) const;
    /// The same for any channel.
    [[nodiscard]] CHROMALIFE_EXPORT Identity identify(Channel channel, std::optional<std::int64_t> most = {},
                                                      const Progress& progress = {}) const;
    /// The objects that a channel has now. Throws an InputError if its rule has no apgcodes.
    [[nodiscard]] CHROMALIFE_EXPORT ObjectCounts census(Channel channel, const Progress& progress = {}) const;

    /// Replaces cells as a pattern does: a live cell's trail starts at v1, and any other at 0.
    CHROMALIFE_EXPORT void place(Channel channel, const Region& region, std::span<const std::uint8_t> cells);
    /// The same in all channels or in none: one array for all, or three in a row.
    CHROMALIFE_EXPORT void place(const Region& region, std::span<const std::uint8_t> cells);

    /// Writes a .png, .clife or .toml, which appears whole or not at all. It replaces a file that the world came from
    /// only with that file's continuation.
    CHROMALIFE_EXPORT void save(const std::filesystem::path& file, const Progress& progress = {}) const;
    /// The same for one channel's cells, as .rle, .rle3, .mc or .cells.
    CHROMALIFE_EXPORT void save(const std::filesystem::path& file, Channel channel) const;

private:
    class State;

    explicit Simulation(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace chromalife
