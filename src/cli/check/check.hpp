#pragma once

#include "system/gl/device.hpp"

#include <optional>
#include <string>
#include <vector>

/// Compares the engines with the reference engine on the user's own machine.
namespace chromalife::check {

/// A world that takes an engine through some of its kernels.
struct Case {
    /// As `chromalife run` takes them. Each has a value, and none has a space in it.
    std::string flags;
    int generations;
    /// Where the reference would take too long, the cpu engine stands in. Other cases hold it to the reference.
    bool is_large = false;
    /// As in EngineOptions. One that is too short leaves it to the proof to find a longer one.
    std::optional<int> leap_window;
    /// Whether blocks sleep even in a world that is too small for it to pay. It then gets a blinker at the start, and
    /// another halfway.
    bool forces_sleep = false;

    /// The command that runs the same world.
    [[nodiscard]] std::string command() const;
};

/// Between them they run every kernel, and every variant of the step that tuning may pick. A software renderer takes
/// seconds to compile one, so the brief list has each depth with each kind of edge, but only one way to store them, and
/// no world large enough to fill a card.
[[nodiscard]] std::vector<Case> cases(bool is_brief);

/// Whether a device, which may be null, is meant to run it. One without compute shaders takes only some.
[[nodiscard]] bool applies_to(const Case& one, const gl::Device* device);

/// What went wrong: the first cell, trail, count or color that is not the reference's, or an error. Empty if nothing.
/// The device may be null where the case needs none.
[[nodiscard]] std::string find_fault(const Case& one, const gl::Device* device);

} // namespace chromalife::check
