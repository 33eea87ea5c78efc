#pragma once

#include <string>

/// One world across several processes: docs/internals/mpi.md. The first process runs an ordinary Simulator on a
/// SpreadEngine, which gives orders to a Worker in every process, and each of those holds a Slab.
namespace chromalife::spread {

/// A process's way to the others and to itself. Messages between any two arrive in order.
/// Any thread may use it, but only one at a time.
class Link {
public:
    virtual ~Link() = default;

    /// This process's number, from 0.
    [[nodiscard]] virtual int rank() const = 0;
    [[nodiscard]] virtual int processes() const = 0;

    /// Returns at once.
    virtual void send(int to, std::string message) = 0;
    /// Waits until all that was sent has gone.
    virtual void flush() = 0;
    [[nodiscard]] virtual std::string receive(int from) = 0;
    /// Tells the user, and ends all processes. It does not return, and may be called while another thread waits.
    virtual void abort(const std::string& reason) = 0;
};

} // namespace chromalife::spread
