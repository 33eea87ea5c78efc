#include "library/station.hpp"

#include "platform/interrupts.hpp"

namespace chromalife::library {

Station::Station(std::optional<int> device, std::function<void()> before_opening)
    : process_(platform::process_number()), device_(device) {
    worker_.run([&] { context_.emplace(device, std::move(before_opening)); });
}

Station::~Station() {
    worker_.run([&] {
        simulator_.reset();
        context_.reset();
    });
}

bool Station::has_thread() const {
    return process_ == platform::process_number();
}

void Station::check_thread() const {
    if (!has_thread()) {
        throw Error("a simulation does not survive a fork; make a new one in the child");
    }
}

void Station::run_errand(const Progress& progress, const std::function<void(Errand&)>& work) {
    check_thread();
    Errand errand;
    std::future<void> result = worker_.start([&] {
        errand_ = &errand;
        try {
            work(errand);
        } catch (...) {
            errand_ = nullptr;
            throw;
        }
        errand_ = nullptr;
    });
    try {
        while (progress && result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
            progress(errand.done, errand.total);
        }
    } catch (...) {
        errand.is_canceled = true;
        result.wait();
        throw;
    }
    result.get();
}

void Station::start(const std::function<ResolvedScene()>& resolve, EngineOptions options, const Progress& progress) {
    options.rebuilding_heartbeat = options.heartbeat = [this] {
        if (const Errand* const errand = errand_; errand != nullptr) {
            errand->heed();
        }
    };
    run_errand(progress, [&](Errand& errand) {
        Simulator& simulator = simulator_.emplace(Simulator(resolve(), options, context(), &simulator_));
        errand.total = simulator.replay_end().value_or(0);
        for (Stepper stepper(simulator); simulator.replay_end() && !errand.is_canceled;
             errand.done = simulator.generation()) {
            stepper.replay_at_most(max_generation);
        }
    });
}

void Station::rest() {
    constexpr Index most_cells = Index{1} << 21;
    worker_.run([&] {
        if (simulator_ && (simulator_->world().is_unbounded() || simulator_->world().size.cells() > most_cells)) {
            simulator_.reset();
        }
    });
}

} // namespace chromalife::library
