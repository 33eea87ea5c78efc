#pragma once

#include "core/base/stopwatch.hpp"
#include "core/base/text.hpp"

#include <deque>
#include <filesystem>
#include <future>
#include <optional>

namespace chromalife::io {

/// Writes files on another thread, one at a time. One that fails is tried again later.
class WriteQueue {
public:
    using Write = std::function<void(const std::filesystem::path&)>;

    /// `on_failure` hears of the first of each run of failures.
    explicit WriteQueue(Notify on_failure) : on_failure_(std::move(on_failure)) {}

    /// It takes the place of any of that name that is still waiting.
    void add(const std::filesystem::path& name, Write write);
    /// Once it returns, nothing writes a file of that name.
    void cancel(const std::filesystem::path& name);
    [[nodiscard]] bool empty() const { return jobs_.empty(); }

    /// Starts the next write if the last is done, and never waits.
    void update(const std::filesystem::path& folder);
    /// Tries each once, and returns when all are done. False if any is left.
    bool flush(const std::filesystem::path& folder);

private:
    struct Job {
        std::filesystem::path name;
        Write write;
    };

    void start(const std::filesystem::path& folder);
    void await();

    Notify on_failure_;
    std::deque<Job> jobs_;
    /// The write of the first job, while it runs.
    std::future<void> writing_;
    /// Since the last write, if that failed.
    std::optional<Stopwatch> since_failure_;
};

} // namespace chromalife::io
