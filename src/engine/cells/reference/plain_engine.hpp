#pragma once

#include "engine/engine.hpp"

#include <vector>

namespace chromalife {

/// The storage of the bounded references: a byte and a float for each cell.
class PlainEngine : public Engine {
public:
    [[nodiscard]] static double bytes_needed(const World& world);

    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) final;
    void read_trails(int channel, const Box& box, std::span<float> trails) final;
    [[nodiscard]] DeviceImages* device_images() final { return nullptr; }
    [[nodiscard]] Population population() final;

protected:
    struct Channel {
        std::vector<std::uint8_t> states;
        std::vector<std::uint8_t> previous;
        std::vector<float> trails;
    };

    explicit PlainEngine(const World& world);

    /// Counts it, and makes the present states the previous ones.
    void begin_generation();

    Box grid_;
    PerChannel<Channel> channels_;

private:
    void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) final;
    void replace_trails(int channel, const Box& box, std::span<const float> trails) final;
};

} // namespace chromalife
