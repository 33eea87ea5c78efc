#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

namespace chromalife::library {

/// A thread that makes calls for others, one at a time.
///
/// An OpenGL context is current on one thread, and a thread has one context. Saving and restoring the host's would
/// not do: EGL cannot see a GLX context, and refuses to replace one.
class Worker {
public:
    Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    /// Waits for `call()`, and returns or throws what it did.
    template <typename Call>
    auto run(Call call) {
        return start(std::move(call)).get();
    }

    template <typename Call>
    [[nodiscard]] std::future<std::invoke_result_t<Call>> start(Call call) {
        // Shared, since the worker may still be inside it when the result arrives.
        const auto task = std::make_shared<std::packaged_task<decltype(call())()>>(std::move(call));
        auto result = task->get_future();
        post([task] { (*task)(); });
        return result;
    }

private:
    /// An empty job ends the thread.
    void post(std::function<void()> job);
    void serve();

    std::mutex mutex_;
    std::condition_variable posted_;
    std::deque<std::function<void()>> jobs_;
    std::thread thread_;
};

} // namespace chromalife::library
