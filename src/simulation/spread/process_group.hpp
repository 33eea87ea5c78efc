#pragma once

#include "simulation/spread/worker.hpp"

namespace chromalife::spread {

/// The workers of all processes, as the first one sees them. It dismisses them when it ends.
class ProcessGroup {
public:
    struct Assignment {
        int process;
        Order order;
        std::string_view payload;
    };
    struct Answer {
        Reply reply;
        std::string payload;
    };

    ProcessGroup(Link& link, MachineShare share) : link_(link), own_worker_(link, std::move(share)) {}
    ProcessGroup(const ProcessGroup&) = delete;
    ProcessGroup& operator=(const ProcessGroup&) = delete;
    ~ProcessGroup();

    [[nodiscard]] int processes() const { return link_.processes(); }
    /// For Order::world.
    [[nodiscard]] std::int64_t new_world() { return ++worlds_; }

    /// Has assignments done side by side, at most one in each process, and returns their answers. Once all have ended,
    /// it throws the first failure. A signal that another process has been sent is raised in this one.
    std::vector<Answer> run(std::span<const Assignment> assignments, const EngineRegistry& engines);

private:
    Link& link_;
    Worker own_worker_;
    std::int64_t worlds_ = 0;
};

} // namespace chromalife::spread
