#pragma once

#include "engine/registry/registry.hpp"
#include "simulation/spread/orders.hpp"
#include "simulation/spread/slab.hpp"

#include <map>

namespace chromalife::spread {

/// What a process has of its machine.
struct MachineShare {
    /// Opens its engines, on the device that the user has named if any.
    std::function<std::shared_ptr<const EngineRegistry>(std::optional<int> device)> open_engines;
    /// What its engines start from. Their `most_bytes` is its share of the main memory.
    EngineOptions options;
};

/// Carries out orders on one process's slabs.
class Worker {
public:
    Worker(Link& link, MachineShare share) : link_(link), share_(std::move(share)) {}

    /// Returns the reply. The first process lends its engines, and the others make their own.
    [[nodiscard]] std::string obey(std::string_view message, const EngineRegistry* lent_engines = nullptr);
    /// For any process but the first: obeys until it is dismissed.
    void serve();

private:
    /// Returns the reply's payload.
    [[nodiscard]] std::string carry_out(const Order& order, std::string_view payload, Reply& reply);
    void make(const Order& order, std::string_view payload, const EngineRegistry* lent_engines);

    Link& link_;
    MachineShare share_;
    std::shared_ptr<const EngineRegistry> own_engines_;
    std::map<std::int64_t, Slab> slabs_;
};

} // namespace chromalife::spread
