#include "bindings/python/runtime.hpp"

#include <utility>

namespace chromalife::python {
namespace {

namespace py = pybind11;

/// Carries no Python object, since it travels without the GIL. The error waits in the thread's state.
class Raised : public std::exception {};

/// Runs Python's signal handlers, and then `show`. False if either has raised.
bool poll_python(const py::handle& show, std::int64_t done, std::int64_t total) {
    const py::gil_scoped_acquire gil;
    try {
        if (PyErr_CheckSignals() != 0) {
            return false;
        }
        if (!show.is_none()) {
            show(done, total);
        }
        return true;
    } catch (py::error_already_set& error) {
        error.restore();
        return false;
    }
}

} // namespace

void Runtime::run(const py::handle& show, const std::function<void(const Progress&)>& work) {
    const Progress progress = [&](std::int64_t done, std::int64_t total) {
        if (is_closed_to_this_thread() || !poll_python(show, done, total)) {
            throw Raised();
        }
    };
    std::exception_ptr failure;
    ++running_;
    {
        const py::gil_scoped_release released;
        try {
            if (!is_closed_to_this_thread()) {
                work(progress);
            }
        } catch (...) {
            failure = std::current_exception();
        }
        if (is_closed_to_this_thread()) {
            for (--running_;;) {
                std::this_thread::sleep_for(std::chrono::hours(1));
            }
        }
    }
    --running_;
    if (PyErr_Occurred() != nullptr) {
        throw py::error_already_set();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void Runtime::close() {
    closer_ = std::this_thread::get_id();
    is_closed_ = true;
    const Pool ending = std::exchange(pool_, {});
    const py::gil_scoped_release released;
    while (running_ > 0) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

void Runtime::after_fork() {
    pool_ = pool_.after_fork();
    running_ = 0;
}

} // namespace chromalife::python
