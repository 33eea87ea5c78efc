#pragma once

#include <pybind11/pybind11.h>

#include <chromalife/simulation.hpp>

#include <atomic>
#include <thread>

namespace chromalife::python {

/// What one interpreter's simulations share. It lets their calls run without the GIL, and sees them safely through the
/// interpreter's exit and through forks.
class Runtime {
public:
    [[nodiscard]] Pool pool() const { return pool_; }

    /// Calls `work` without the GIL. The Progress that it is given checks for signals, and passes on to `show` unless
    /// that is None. Whatever either raises stops the work, and is raised from here.
    void run(const pybind11::handle& show, const std::function<void(const Progress&)>& work);

    /// At exit. Python ends a daemon thread as soon as it asks for the GIL, which C++ frames do not survive. So this
    /// stops the calls of other threads, and those threads then sleep for good.
    void close();
    [[nodiscard]] bool is_closed() const { return is_closed_; }
    void after_fork();

private:
    [[nodiscard]] bool is_closed_to_this_thread() const { return is_closed_ && closer_ != std::this_thread::get_id(); }

    Pool pool_;
    std::atomic<int> running_ = 0;
    std::atomic<bool> is_closed_ = false;
    std::thread::id closer_;
};

} // namespace chromalife::python
