#include "bindings/cpp/pool_state.hpp"
#include "system/platform/interrupts.hpp"

namespace chromalife {

Pool::Pool() : state_(std::make_shared<State>()) {}

Pool Pool::after_fork() const {
    using OpenGl = State::OpenGl;
    Pool pool;
    pool.state_ = std::make_shared<State>(state_->history() == OpenGl::unused ? OpenGl::unused : OpenGl::lost_in_fork);
    return pool;
}

Pool::State::State(OpenGl history)
    : process_(platform::process_number()), history_(std::make_shared<std::atomic<OpenGl>>(history)) {}

library::OwnedSimulatorThread Pool::State::take(std::optional<int> device) {
    if (process_ != platform::process_number()) {
        throw Error("a pool does not survive a fork; use its after_fork() in the child");
    }
    {
        const std::scoped_lock lock(mutex_);
        // The thread that was last in use is the likeliest to have compiled the shaders that the next world needs.
        for (auto thread = idle_.rbegin(); thread != idle_.rend(); ++thread) {
            if ((*thread)->device() == device) {
                library::OwnedSimulatorThread taken = std::move(*thread);
                idle_.erase(std::prev(thread.base()));
                return taken;
            }
        }
    }
    const auto before_opening = [history = history_] {
        if (*history == OpenGl::lost_in_fork) {
            throw Error("OpenGL does not survive a fork, and this process's parent had used it; start the process anew "
                        "instead");
        }
        *history = OpenGl::used;
    };
    return library::OwnedSimulatorThread(std::make_unique<library::SimulatorThread>(device, before_opening).release());
}

void Pool::State::give_back(library::OwnedSimulatorThread thread) {
    constexpr std::size_t most_idle = 8;
    if (!thread->has_thread()) {
        return;
    }
    thread->rest();
    const std::scoped_lock lock(mutex_);
    if (idle_.size() < most_idle) {
        idle_.push_back(std::move(thread));
    }
}

} // namespace chromalife
