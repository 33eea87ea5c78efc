#pragma once

#include "engine/cells/reference/model.hpp"
#include "engine/cells/reference/plain_engine.hpp"

#include <vector>

namespace chromalife {

/// The model written as plainly as possible: for each cell, a loop over its neighbors.
/// The tests hold every other engine to this one.
class ReferenceEngine final : public PlainEngine {
public:
    explicit ReferenceEngine(const World& world);

    void advance(std::int64_t generations) override;

private:
    void sow() override;
    void adopt_rules() override;

    [[nodiscard]] std::uint8_t state_beyond_edge(int channel, const Point& place) const;
    void step(int channel);
    void rain();
    void apply_mask();
    void update_trails(Channel& channel, StateCode code) const;

    Topology topology_;
    PerChannel<model::Judge> judges_;
};

} // namespace chromalife
