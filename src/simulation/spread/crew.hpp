#pragma once

#include "simulation/spread/worker.hpp"

namespace chromalife::spread {

/// The workers of all processes, as the first one sees them. It dismisses them when it ends.
class Crew {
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

    Crew(Link& link, MachineShare share) : link_(link), own_worker_(link, std::move(share)) {}
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew();

    [[nodiscard]] int processes() const { return link_.processes(); }
    /// For Order::world.
    [[nodiscard]] std::int64_t new_world() { return ++worlds_; }

    /// Has assignments done side by side, at most one in each process, and returns their answers. Once all have ended,
    /// it throws the first failure. A signal that another process has been sent is raised in this one.
    std::vector<Answer> run(std::span<const Assignment> assignments, gl::LazyContext& context);

private:
    Link& link_;
    Worker own_worker_;
    std::int64_t worlds_ = 0;
};

} // namespace chromalife::spread
