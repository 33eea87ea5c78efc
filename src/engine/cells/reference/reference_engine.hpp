#pragma once

#include "engine/cells/reference/model.hpp"
#include "engine/engine.hpp"

#include <vector>

namespace chromalife {

/// The model written as plainly as possible: for each cell, a loop over its neighbors.
/// The tests hold every other engine to this one.
class ReferenceEngine final : public Engine, private TrailStore {
public:
    explicit ReferenceEngine(const World& world);

    [[nodiscard]] static double bytes_needed(const World& world);

    void advance(std::int64_t generations) override;
    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) override;
    [[nodiscard]] Population population() override;

private:
    struct Channel {
        std::vector<std::uint8_t> states;
        std::vector<std::uint8_t> previous;
        std::vector<float> trails;
    };

    void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) override;
    void get_trails(int channel, const Box& box, std::span<float> trails) override;
    void put_trails(int channel, const Box& box, std::span<const float> trails) override;
    void sow() override;
    void adopt_rules() override;

    [[nodiscard]] std::uint8_t state_beyond_edge(int channel, const Point& place) const;
    void step(int channel);
    void rain();
    void apply_mask();
    void update_trails();

    Box grid_;
    PerChannel<Channel> channels_;
    Topology topology_;
    PerChannel<model::Judge> judges_;
};

} // namespace chromalife
