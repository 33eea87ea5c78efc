#include "bindings/cpp/worker.hpp"

#include "system/platform/interrupts.hpp"

#include <chromalife/error.hpp>

#include <cfenv>

namespace chromalife::library {

Worker::Worker() try : thread_([this] { serve(); }) {
} catch (const std::system_error& error) {
    throw Error("cannot start the simulation's thread: " + error.code().message());
}

Worker::~Worker() {
    post({});
    thread_.join();
}

void Worker::post(std::function<void()> job) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    posted_.notify_one();
}

void Worker::serve() {
    platform::leave_signals_to_other_threads();
    std::fesetenv(FE_DFL_ENV); // A thread inherits its host's rounding, and trails are exact only in the usual one.
    for (;;) {
        std::unique_lock lock(mutex_);
        posted_.wait(lock, [&] { return !jobs_.empty(); });
        const std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        if (!job) {
            return;
        }
        job();
    }
}

} // namespace chromalife::library
