#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace chromalife {

/// Keeps a listener listening. It may outlive what it listens to.
using Subscription = std::shared_ptr<const void>;

/// Calls its listeners, in the order in which they came.
template <typename Message>
class Signal {
public:
    using Listener = std::function<void(const Message&)>;

    [[nodiscard]] Subscription subscribe(Listener listener) {
        std::erase_if(listeners_, [](const auto& one) { return one.expired(); });
        auto kept = std::make_shared<const Listener>(std::move(listener));
        listeners_.push_back(kept);
        return kept;
    }

    void send(const Message& message) const {
        // A copy, since a listener may subscribe another.
        for (const auto& one : std::vector(listeners_)) {
            if (const auto listener = one.lock()) {
                (*listener)(message);
            }
        }
    }

private:
    std::vector<std::weak_ptr<const Listener>> listeners_;
};

} // namespace chromalife
