#pragma once

#include "core/base/bytes.hpp"
#include "engine/engine.hpp"

/// What the first process tells a worker, and hears back. A message is one of these structures as it lies in memory,
/// since all processes are one program, and then a payload.
namespace chromalife::spread {

/// All of a world that can change without new rules. A script may change it in every generation.
struct WorldParameters {
    TrailMode trail = TrailMode::state;
    float v1 = 0;
    float v0 = 0;
    std::uint64_t seed = 0;
    Soup soup;
    double rain = 0;
    Symmetry symmetry = Symmetry::none;
    bool operator==(const WorldParameters&) const = default;
};

[[nodiscard]] WorldParameters numbers_of(const World& world);
[[nodiscard]] World with_numbers(World world, const WorldParameters& numbers);

struct Order {
    /// Most are named for what an Engine does.
    enum class Kind {
        /// The payload is the options, and then the world.
        make,
        /// The payload is the world.
        adopt_rules,
        sow,
        set_generation,
        advance,
        finish,
        population,
        read_cells,
        read_trails,
        read_colors,
        sum_blocks,
        write_cells,
        place_cells,
        write_trails,
        drop,
        /// There will be no more orders. It has no reply.
        dismiss,
    };

    Kind kind = Kind::dismiss;
    /// Which of the live worlds the order is for, and that world's present numbers.
    std::int64_t world = 0;
    WorldParameters numbers;

    /// The generation to set, or the number of generations to make.
    std::int64_t generation = 0;
    std::int64_t foreseen_look = 0;
    /// Whether cells were written in any part since the last advance.
    bool was_edited = false;

    int channel = 0;
    /// Its box is that of cells and trails too, as the world numbers them.
    Sampling sampling;
};

struct Reply {
    /// Unless it is `done`, the payload is the error's message.
    enum class Outcome { done, refused, failed };

    Outcome outcome = Outcome::done;
    /// The signal that the worker's process has been sent, or 0.
    int signal = 0;
    Population population{};
    int batch = 1;
    std::int64_t leapt = 0;
    std::int64_t bytes_sent = 0;
    double share_stepped = 1;
};

template <typename Header>
[[nodiscard]] std::string message_of(const Header& header, std::string_view payload = "") {
    static_assert(std::is_trivially_copyable_v<Header>);
    return std::string(bytes_of(std::span(&header, 1))).append(payload);
}

/// Takes the header off a message, which leaves the payload.
template <typename Header>
[[nodiscard]] Header take_header(std::string_view& message) {
    Header header;
    take_bytes(message, std::span(&header, 1));
    return header;
}

/// A world travels as a scene, which holds its tables and its pictures.
[[nodiscard]] std::string text_of(const World& world);
[[nodiscard]] World world_from(std::string_view text);

/// Only the options that a user can give.
[[nodiscard]] std::string text_of(const EngineOptions& options);
/// Takes those options off the start of `text`, and into `options`.
void take_options(std::string_view& text, EngineOptions& options);

} // namespace chromalife::spread
