#pragma once

#include "system/gl/device.hpp"

#include <span>

/// What to make of a driver's answers. These are pure functions, so that they can be tested with the answers of
/// drivers that are not at hand.
namespace chromalife::gl {

[[nodiscard]] bool is_software_renderer(std::string_view name);

/// In bytes. What a driver does not say is empty, which is not the same as 0: a full card says 0.
struct MemoryAnswers {
    bool is_software = false;
    /// The device's own memory, and how much of it is free.
    std::optional<std::int64_t> dedicated;
    std::optional<std::int64_t> dedicated_free;
    /// What the device may still borrow from the host.
    std::optional<std::int64_t> shared_free;
    std::int64_t host_free = 0;
};

/// The bytes that a world may take.
[[nodiscard]] std::int64_t usable_memory(const MemoryAnswers& answers);

/// Whether a debug message tells of a mistake, and is not a hint or a report of what the driver does.
[[nodiscard]] bool is_fault(GLenum type, GLenum severity);

/// The index of the device with the `wanted` number, or else of the best: one with compute shaders, then one that is
/// hardware, then the one with the most memory of its own. A number that none has is an InputError that lists them.
/// Processes that share a machine take the devices of the best kind by their `turn`.
[[nodiscard]] std::size_t choose_device(std::span<const Device> devices, std::optional<int> wanted, int turn = 0);

/// What to do about an NVIDIA card that is in the machine but is none of `devices`. Empty if there is no such card.
[[nodiscard]] std::string unreached_card_advice(std::span<const Device> devices, bool has_nvidia_card);

} // namespace chromalife::gl
