#pragma once

#include "simulation/spread/process_group.hpp"

namespace chromalife::spread {

/// Throws an InputError that names whatever cannot be spread over processes.
void check_can_be_spread(const World& world, const EngineOptions& options);

/// A world whose parts lie with a group of processes. It holds no cells itself.
class SpreadEngine final : public Engine, private TrailStore {
public:
    /// `options` name the engine of the parts. Throws an InputError for what cannot be spread.
    SpreadEngine(const World& world, const EngineOptions& options, ProcessGroup& group, const EngineRegistry& engines);
    ~SpreadEngine() override;

    void advance(std::int64_t generations) override;
    [[nodiscard]] bool can_become(const World& world) const override;
    void set_generation(std::int64_t generation) override;

    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) override;
    void read_colors(const Sampling& sampling, std::span<Color> colors) override;

    [[nodiscard]] Method method() const override { return method_; }
    [[nodiscard]] Population population() override;
    [[nodiscard]] double share_stepped() override;

private:
    using Kind = Order::Kind;

    void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) override;
    void get_trails(int channel, const Box& box, std::span<float> trails) override;
    void put_trails(int channel, const Box& box, std::span<const float> trails) override;
    [[nodiscard]] bool place_at_once(int channel, const Box& box, std::span<const std::uint8_t> states) override;
    void expect_look(std::int64_t generation) override { foreseen_look_ = generation; }
    /// In all parts at once. Left to itself, each would do it when it is read, one after the other.
    void catch_up() override;
    void sow() override;
    void adopt_rules() override;
    void adopt_rates() override;

    [[nodiscard]] Order order(Kind kind) const;
    std::vector<ProcessGroup::Answer> tell_all(const Order& order, std::string_view payload = "");
    /// One for each part that has some of the box.
    [[nodiscard]] std::vector<ProcessGroup::Assignment> assignments_in(const Box& box, Kind kind, int channel) const;
    template <typename Value>
    void read(Kind kind, int channel, const Box& box, std::span<Value> values);
    template <typename Value>
    void write(Kind kind, int channel, const Box& box, std::span<const Value> values);
    /// Of one layer of blocks that straddles several parts.
    void read_shared_colors(const Sampling& sampling, std::span<Color> colors);
    void note_method(std::span<const ProcessGroup::Answer> answers);
    void drop() noexcept;

    ProcessGroup& group_;
    const EngineRegistry& engines_;
    Partition partition_;
    std::int64_t number_;
    std::int64_t foreseen_look_ = 0;
    std::int64_t generations_made_ = 0;
    Parameters told_parameters_ = world().parameters;
    bool was_edited_ = false;
    bool are_trails_behind_ = false;
    Method method_;
};

} // namespace chromalife::spread
