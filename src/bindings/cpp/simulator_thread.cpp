#include "bindings/cpp/simulator_thread.hpp"

#include "system/platform/interrupts.hpp"

namespace chromalife::library {

SimulatorThread::SimulatorThread(std::optional<int> device, std::function<void()> before_opening)
    : process_(platform::process_number()), device_(device) {
    worker_.run([&] { context_.emplace(device, std::move(before_opening)); });
}

SimulatorThread::~SimulatorThread() {
    worker_.run([&] {
        simulator_.reset();
        context_.reset();
    });
}

bool SimulatorThread::has_thread() const {
    return process_ == platform::process_number();
}

void SimulatorThread::check_thread() const {
    if (!has_thread()) {
        throw Error("a simulation does not survive a fork; make a new one in the child");
    }
}

void SimulatorThread::run_call(const Progress& progress, const std::function<void(CallState&)>& work) {
    check_thread();
    CallState call_state;
    std::future<void> result = worker_.start([&] {
        call_state_ = &call_state;
        try {
            work(call_state);
        } catch (...) {
            call_state_ = nullptr;
            throw;
        }
        call_state_ = nullptr;
    });
    try {
        while (progress && result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
            progress(call_state.done, call_state.total);
        }
    } catch (...) {
        call_state.is_canceled = true;
        result.wait();
        throw;
    }
    result.get();
}

void SimulatorThread::start(const std::function<ResolvedScene()>& resolve, EngineOptions options,
                            const Progress& progress) {
    options.rebuilding_heartbeat = options.heartbeat = [this] {
        if (const CallState* const call_state = call_state_; call_state != nullptr) {
            call_state->heed();
        }
    };
    run_call(progress, [&](CallState& call_state) {
        Simulator& simulator = simulator_.emplace(Simulator(resolve(), options, context(), &simulator_));
        call_state.total = simulator.replay_end().value_or(0);
        for (StrideRunner runner(simulator); simulator.replay_end() && !call_state.is_canceled;
             call_state.done = simulator.generation()) {
            runner.replay_at_most(max_generation);
        }
    });
}

void SimulatorThread::rest() {
    constexpr Index most_cells = Index{1} << 21;
    worker_.run([&] {
        if (simulator_ && (simulator_->world().is_unbounded() || simulator_->world().size.cells() > most_cells)) {
            simulator_.reset();
        }
    });
}

} // namespace chromalife::library
