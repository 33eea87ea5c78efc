#pragma once

#include "bindings/cpp/worker.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/simulator/stride_runner.hpp"

#include <chromalife/simulation.hpp>

#include <atomic>

namespace chromalife::library {

/// Where one simulation at a time runs: a thread, and what lives on it.
class SimulatorThread {
public:
    /// Passes between a call and its work on the thread.
    struct CallState {
        std::atomic<std::int64_t> done = 0;
        std::atomic<std::int64_t> total = 0;
        std::atomic<bool> is_canceled = false;

        void heed() const {
            if (is_canceled) {
                throw Canceled();
            }
        }
    };

    /// `before_opening` is as for a LazyContext.
    SimulatorThread(std::optional<int> device, std::function<void()> before_opening);
    SimulatorThread(const SimulatorThread&) = delete;
    SimulatorThread& operator=(const SimulatorThread&) = delete;
    ~SimulatorThread();

    [[nodiscard]] std::optional<int> device() const { return device_; }
    /// False in a forked child, where it can be neither used nor destroyed.
    [[nodiscard]] bool has_thread() const;

    /// Starts a world in the place of any earlier one, and replays it.
    void start(const std::function<ResolvedScene()>& resolve, EngineOptions options, const Progress& progress);
    /// Drops the world if it is too large to keep while the thread is idle.
    void rest();

    /// Returns `call(Simulator&)`, made on the thread.
    template <typename Call>
    auto with(Call call) {
        check_thread();
        return worker_.run([&] { return call(simulator_.value()); });
    }
    /// The same for `call(Simulator&, CallState&)`, which ends early once that is canceled, perhaps by throwing
    /// Canceled.
    void with(const Progress& progress, const std::function<void(Simulator&, CallState&)>& call) {
        run_call(progress, [&](CallState& call_state) { call(simulator_.value(), call_state); });
    }
    /// Only for the thread.
    [[nodiscard]] OpenGlBackends& context() { return context_.value(); }

private:
    void check_thread() const;
    void run_call(const Progress& progress, const std::function<void(CallState&)>& work);

    Worker worker_;
    long process_;
    std::optional<int> device_;
    std::optional<OpenGlBackends> context_;
    std::optional<Simulator> simulator_;
    /// The call that the thread is running, if any.
    std::atomic<const CallState*> call_state_ = nullptr;
};

/// A deleter. It leaks a SimulatorThread whose thread was lost in a fork.
struct EndSimulatorThread {
    void operator()(SimulatorThread* thread) const {
        if (thread->has_thread()) {
            std::default_delete<SimulatorThread>()(thread);
        }
    }
};
using OwnedSimulatorThread = std::unique_ptr<SimulatorThread, EndSimulatorThread>;

} // namespace chromalife::library
