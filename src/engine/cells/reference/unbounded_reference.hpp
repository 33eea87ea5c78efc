#pragma once

#include "engine/unbounded.hpp"

#include <unordered_map>

namespace chromalife {

/// The model on an unbounded world, as plainly as possible: a table of the places that have a cell or a trail.
class UnboundedReference final : public Engine, private TrailStore, private Unbounded {
public:
    UnboundedReference(const World& world, std::int64_t most_bytes);

    void advance(std::int64_t generations) override;
    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) override;
    [[nodiscard]] Population population() override;

private:
    struct Place {
        std::uint8_t state = 0;
        float trail = 0;
    };
    using Channel = std::unordered_map<Point, Place, PointHash>;

    void go_to(const Moment& moment) override;
    [[nodiscard]] Box box_of_cells() override;
    [[nodiscard]] CellTree tree_of_cells(int channel) override;
    [[nodiscard]] std::optional<std::vector<Box>> trail_boxes(int channel) override;
    void mark_blocks(int channel, int level, const Box& blocks, std::span<std::uint8_t> marks) override;

    void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) override;
    void get_trails(int channel, const Box& box, std::span<float> trails) override;
    void put_trails(int channel, const Box& box, std::span<const float> trails) override;
    void sow() override;
    void adopt_rules() override {}

    /// Its present places, and all others that have a cell within reach.
    [[nodiscard]] Channel places_to_judge(int channel) const;
    [[nodiscard]] Channel next_generation(int channel) const;
    [[nodiscard]] Place placed(int channel, std::uint8_t state) const;
    void check_room(double places) const;
    template <typename Value>
    void read(int channel, Value Place::* member, const Box& box, std::span<Value> values) const;
    template <typename Value>
    void write(int channel, Value Place::* member, const Box& box, std::span<const Value> values);

    std::int64_t most_bytes_;
    PerChannel<Channel> channels_;
};

} // namespace chromalife
