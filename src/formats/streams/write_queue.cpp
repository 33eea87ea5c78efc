#include "formats/streams/write_queue.hpp"

#include "core/base/progress.hpp"
#include "system/platform/interrupts.hpp"

#include <chromalife/error.hpp>

#include <algorithm>

namespace chromalife::io {

void WriteQueue::add(const std::filesystem::path& name, Write write) {
    const auto waiting = std::ranges::find(jobs_.begin() + (writing_.valid() ? 1 : 0), jobs_.end(), name, &Job::name);
    (waiting == jobs_.end() ? jobs_.emplace_back() : *waiting) = Job{name, std::move(write)};
}

void WriteQueue::cancel(const std::filesystem::path& name) {
    await();
    std::erase_if(jobs_, [&](const Job& job) { return job.name == name; });
}

void WriteQueue::start(const std::filesystem::path& folder) {
    writing_ = start_beside([job = jobs_.front(), folder] {
        platform::leave_signals_to_other_threads();
        std::error_code ignored; // If this fails, the write reports it.
        std::filesystem::create_directories(folder, ignored);
        job.write(folder / job.name);
    });
}

void WriteQueue::await() {
    if (!writing_.valid()) {
        return;
    }
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    try {
        writing_.get();
        since_failure_.reset();
    } catch (const Error& error) {
        if (!since_failure_) {
            on_failure_(error.what());
        }
        since_failure_.emplace();
        if (std::ranges::count(jobs_, job.name, &Job::name) == 0) {
            jobs_.push_back(std::move(job));
        }
    }
}

void WriteQueue::update(const std::filesystem::path& folder) {
    constexpr double seconds_between_tries = 2;
    if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        await();
    }
    if (!writing_.valid() && !empty() && (!since_failure_ || since_failure_->seconds() > seconds_between_tries)) {
        start(folder);
    }
}

bool WriteQueue::flush(const std::filesystem::path& folder) {
    await();
    for (std::size_t left = jobs_.size(); left > 0; --left) {
        start(folder);
        await();
    }
    return empty();
}

} // namespace chromalife::io
