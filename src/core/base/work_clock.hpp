#pragma once

#include "core/base/stopwatch.hpp"

#include <cstdint>
#include <optional>
#include <utility>

namespace chromalife {

/// Times pieces of work without waiting for them. This one knows only the host's time. A clock for a device also
/// counts what that goes on doing after stop(), so its results come later.
class WorkClock {
public:
    struct Result {
        /// As given to stop().
        std::int64_t amount;
        double seconds;
    };

    virtual ~WorkClock() = default;

    virtual void start() { stopwatch_.lap(); }
    virtual void stop(std::int64_t amount) { result_ = {amount, stopwatch_.seconds()}; }
    /// The oldest result that is ready and has not been taken.
    [[nodiscard]] virtual std::optional<Result> take() { return std::exchange(result_, std::nullopt); }
    /// Drops the results that are still to come.
    virtual void forget() { result_.reset(); }

private:
    Stopwatch stopwatch_;
    std::optional<Result> result_;
};

} // namespace chromalife
