#pragma once

#include "app/editor/selection.hpp"
#include "simulation/analysis/identify.hpp"

namespace chromalife::editor {

/// What the selected cells become by themselves, or else all cells. It takes a second or two at most.
[[nodiscard]] analysis::Identity identify(const Selection& selection, const World& world);

/// Keeps the view on a moving pattern. A spaceship is followed by its known velocity, so no speed is too great.
/// Anything else is followed by the middle of its cells, and can be lost.
class Follower {
public:
    Follower(EditSession& session, Selection& selection)
        : session_(session), simulator_(session.simulator()), selection_(selection) {}
    Follower(const Follower&) = delete;
    Follower& operator=(const Follower&) = delete;

    [[nodiscard]] bool is_on() const { return target_.has_value(); }
    /// Follows the selected cells, or else all of them.
    void start();
    void stop() { target_.reset(); }
    /// Moves the view, and the selection with it, as far as the pattern has gone since the last call.
    void update();

private:
    struct Target {
        int channel;
        Position middle;
        Size size;
        std::int64_t generation;
        /// In cells a generation.
        std::optional<Position> velocity;
        Box selected;
        /// How far the pattern has moved since start().
        Position gone{};
    };

    void follow(const Change& change);
    /// Nothing if no cell is near.
    [[nodiscard]] std::optional<Position> middle_of_cells(const Target& target, Index reach) const;

    EditSession& session_;
    Simulator& simulator_;
    Selection& selection_;
    std::optional<Target> target_;
    Subscription stopping_ = simulator_.on_change([this](const Change& change) { follow(change); });
};

} // namespace chromalife::editor
