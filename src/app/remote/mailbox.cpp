#include "app/remote/mailbox.hpp"

#include <algorithm>
#include <utility>

namespace chromalife::remote {

void Mailbox::count_message() {
    const std::scoped_lock lock(mutex_);
    ++tally_.received;
}

void Mailbox::post(Order order) {
    using Kind = Order::Kind;
    const auto is_value = [](const Order& one) { return one.kind == Kind::setting || one.kind == Kind::parameter; };
    const auto is_alike = [&](const Order& other) {
        return is_value(order) ? is_value(other) : order.kind == Kind::preset && other.kind == Kind::preset;
    };
    {
        const std::scoped_lock lock(mutex_);
        // What came before an action or a preset has to be in force for it.
        for (auto earlier = orders_.rbegin(); earlier != orders_.rend() && is_alike(*earlier); ++earlier) {
            if (order.kind == Kind::preset || (earlier->kind == order.kind && earlier->name == order.name)) {
                orders_.erase(std::prev(earlier.base()));
                break;
            }
        }
        if (orders_.size() < most_orders) {
            orders_.push_back(std::move(order));
            return;
        }
    }
    drop("too many came for one frame");
}

void Mailbox::drop(std::string problem) {
    const std::scoped_lock lock(mutex_);
    ++tally_.dropped;
    if (std::vector<std::string>& first = tally_.first_problems;
        first.size() < 10 && std::ranges::count(first, problem) == 0) {
        first.push_back(problem);
    }
    tally_.problem = std::move(problem);
}

std::vector<Order> Mailbox::collect() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(orders_, {});
}

Tally Mailbox::tally() const {
    const std::scoped_lock lock(mutex_);
    return tally_;
}

} // namespace chromalife::remote
