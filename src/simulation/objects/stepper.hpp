#pragma once

#include "engine/cells/reference/model.hpp"
#include "simulation/objects/cells.hpp"

#include <functional>
#include <limits>

namespace chromalife::objects {

/// Why patterns under a channel's rule cannot be taken apart, or else nothing.
[[nodiscard]] std::string_view obstacle_to_splitting(const Rule& rule, int channel);

/// Steps lists of cells on the plane, which for a few cells is far cheaper than starting an engine. It also meters the
/// work of a search, in cells stepped, so that a search gives up at the same point on every machine.
class Stepper {
public:
    /// Nothing is an obstacle to splitting under the rule. The heartbeat is called many times a second, and may throw.
    Stepper(const Rule& rule, std::function<void()> heartbeat);
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;

    [[nodiscard]] Index radius() const { return world_.rules[0].radius(); }
    /// Cells that are further apart than this share no neighbor, and so cannot interact.
    [[nodiscard]] Index reach() const { return 2 * radius(); }
    /// One that acts the same and whose symmetries are known. There is none if the objects have no apgcodes.
    [[nodiscard]] const std::optional<Rule>& coded_rule() const { return coded_rule_; }

    [[nodiscard]] Cells step(const Cells& cells);
    [[nodiscard]] Cells run(Cells cells, std::int64_t generations);

    void spend(std::int64_t work);
    [[nodiscard]] std::int64_t spent() const { return work_; }
    /// Calls `search`, and breaks it off once it has spent that much.
    template <typename Search>
    void try_within(std::int64_t work, Search search) {
        const std::int64_t outer = std::exchange(most_work_, std::min(most_work_, work_ + work));
        try {
            search();
        } catch (const OutOfWork&) { // NOLINT(bugprone-empty-catch): nothing has been proved.
        }
        most_work_ = outer;
    }

private:
    struct OutOfWork : std::exception {};

    [[nodiscard]] Cells step_by_table(const Cells& cells) const;
    void step_by_model(const Cells& cluster, Cells& next);

    World world_;
    model::Judge judge_;
    std::optional<Rule> coded_rule_;
    /// By BlockTable's numbers, for a rule of two states and radius 1.
    std::vector<std::uint8_t> table_;
    std::function<void()> heartbeat_;
    std::int64_t work_ = 0;
    std::int64_t most_work_ = std::numeric_limits<std::int64_t>::max();
    std::int64_t next_beat_ = 0;
};

} // namespace chromalife::objects
