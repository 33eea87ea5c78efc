#pragma once

#include <memory>
#include <vector>

namespace chromalife::gl {

/// The calls that stall a real GPU, and that a software renderer makes for nothing.
struct Costs {
    /// For the device, by the host.
    int waits = 0;
    /// Of a texture or a buffer, toward the host.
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
