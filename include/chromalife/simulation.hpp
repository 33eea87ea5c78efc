#pragma once

#include <chromalife/error.hpp>
#include <chromalife/options.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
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

/// A world of three channels, and the engine that advances it.
///
/// It works on a thread of its own, so it never touches the caller's OpenGL context, and any thread may call it.
/// A bad argument or file throws an InputError, and any other failure an Error or std::bad_alloc.
class Simulation {
public:
    CHROMALIFE_EXPORT explicit Simulation(const Options& options = {});
    /// Starts from a pattern, image, scene or checkpoint. The options override what it says.
    [[nodiscard]] CHROMALIFE_EXPORT static Simulation open(const std::filesystem::path& file,
                                                           const Options& options = {});

    /// One that has been moved from may only be assigned to or destroyed.
    CHROMALIFE_EXPORT Simulation(Simulation&& other) noexcept;
    CHROMALIFE_EXPORT Simulation& operator=(Simulation&& other) noexcept;
    CHROMALIFE_EXPORT ~Simulation();

    CHROMALIFE_EXPORT void advance(std::int64_t generations = 1);

    [[nodiscard]] CHROMALIFE_EXPORT std::int64_t generation() const;
    /// The whole world.
    [[nodiscard]] CHROMALIFE_EXPORT Region bounds() const;
    /// The value in force, in its canonical spelling: the seed that was drawn, say, or the engine that was chosen.
    /// For batch, tile, threads, fuse and device it is what was given. Empty where there is none, or it does not apply.
    [[nodiscard]] CHROMALIFE_EXPORT std::string option(std::string_view key) const;
    /// What the program would have told its user at the start, such as that a file may be cut short.
    [[nodiscard]] CHROMALIFE_EXPORT std::vector<std::string> notices() const;

    /// The cells that are not dead.
    [[nodiscard]] CHROMALIFE_EXPORT std::int64_t population(Channel channel) const;
    /// 0 is dead, 1 is alive, and the rest are dying.
    [[nodiscard]] CHROMALIFE_EXPORT std::vector<std::uint8_t> cells(Channel channel, const Region& region) const;
    /// From 0 to 1. Throws an InputError if trails are off.
    [[nodiscard]] CHROMALIFE_EXPORT std::vector<float> trails(Channel channel, const Region& region) const;
    /// What the view options show.
    [[nodiscard]] CHROMALIFE_EXPORT Picture picture() const;

    /// Replaces cells as a pattern does: a live cell's trail starts at v1, and any other at 0.
    CHROMALIFE_EXPORT void place(Channel channel, const Region& region, std::span<const std::uint8_t> cells);

    /// Writes a .png, .clife or .toml, which appears whole or not at all.
    CHROMALIFE_EXPORT void save(const std::filesystem::path& file) const;
    /// The same for one channel's cells, as .rle, .rle3 or .cells.
    CHROMALIFE_EXPORT void save(const std::filesystem::path& file, Channel channel) const;

private:
    class State;

    explicit Simulation(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace chromalife
