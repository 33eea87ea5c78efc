#pragma once

#include "simulation/spread/orders.hpp"
#include "simulation/spread/slab.hpp"
#include "system/gl/lazy_context.hpp"

#include <map>

namespace chromalife::spread {

/// What a process has of its machine.
struct MachineShare {
    /// Its number among the processes there, by which it gets a GPU.
    int turn = 0;
    /// What its engines start from. Their `most_bytes` is its share of the main memory.
    EngineOptions options;
};

/// Carries out orders on one process's slabs.
class Worker {
public:
    Worker(Link& link, MachineShare share) : link_(link), share_(std::move(share)) {}

    /// Returns the reply. The first process lends its context, and the others make their own.
    [[nodiscard]] std::string obey(std::string_view message, gl::LazyContext* lent_context = nullptr);
    /// For any process but the first: obeys until it is dismissed.
    void serve();

private:
    /// Returns the reply's payload.
    [[nodiscard]] std::string carry_out(const Order& order, std::string_view payload, Reply& reply);
    void make(const Order& order, std::string_view payload, gl::LazyContext* lent_context);

    Link& link_;
    MachineShare share_;
    std::optional<gl::LazyContext> own_context_;
    std::map<std::int64_t, Slab> slabs_;
};

} // namespace chromalife::spread
