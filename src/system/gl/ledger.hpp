#pragma once

#include <memory>
#include <vector>

namespace chromalife::gl {

/// Counts of the calls that stall a real GPU, but cost a software renderer nothing.
struct Costs {
    /// The times that the host has waited for the device.
    int waits = 0;
    /// The reads of a texture or a buffer back to the host.
    int reads = 0;
    /// Textures, buffers, framebuffers and programs, and new storage for any of them.
    int new_objects = 0;
    int barriers = 0;
};

/// Counts those calls while it lives. It stands between the program and the driver, so no code can get around it, and
/// it costs nothing while there is none. There is one at a time, and it comes after the context.
class Ledger {
public:
    Ledger();
    Ledger(const Ledger&) = delete;
    Ledger& operator=(const Ledger&) = delete;

    /// Those since the last call.
    [[nodiscard]] Costs take();

private:
    template <auto*... functions>
    void count_as(int Costs::* kind);

    Costs costs_;
    std::vector<std::shared_ptr<void>> intercepts_;
};

} // namespace chromalife::gl
