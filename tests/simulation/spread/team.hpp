#pragma once

#include "simulation/spread/spread_engine.hpp"
#include "support/debug_context.hpp"

#include <condition_variable>
#include <cstdio>
#include <deque>
#include <mutex>
#include <thread>

namespace chromalife::test {

/// A crew whose processes are threads.
class Team {
public:
    explicit Team(int processes, const EngineOptions& of_seats = {}) : queues_(processes * processes) {
        for (int rank = 0; rank < processes; ++rank) {
            links_.emplace_back(*this, rank);
        }
        for (int rank = 1; rank < processes; ++rank) {
            workers_.emplace_back([=, this] { spread::Worker(links_[rank], {rank, of_seats}).serve(); });
        }
        crew_.emplace(links_[0], spread::MachineShare{0, of_seats});
    }

    [[nodiscard]] std::unique_ptr<Engine> spread(const World& world, const EngineOptions& options,
                                                 gl::LazyContext& context) {
        return std::make_unique<spread::SpreadEngine>(world, options, *crew_, context);
    }

private:
    class ThreadLink final : public spread::Link {
    public:
        ThreadLink(Team& team, int rank) : team_(team), rank_(rank) {}

        [[nodiscard]] int rank() const override { return rank_; }
        [[nodiscard]] int processes() const override { return static_cast<int>(team_.links_.size()); }
        void send(int to, std::string message) override {
            const std::scoped_lock lock(team_.mutex_);
            team_.queues_[rank_ * processes() + to].push_back(std::move(message));
            team_.sent_.notify_all();
        }
        void flush() override {}
        [[nodiscard]] std::string receive(int from) override {
            std::unique_lock lock(team_.mutex_);
            std::deque<std::string>& queue = team_.queues_[from * processes() + rank_];
            team_.sent_.wait(lock, [&] { return !queue.empty(); });
            std::string message = std::move(queue.front());
            queue.pop_front();
            return message;
        }
        void abort(const std::string& reason) override {
            std::fputs(reason.c_str(), stderr);
            std::abort();
        }

    private:
        Team& team_;
        int rank_;
    };

    std::mutex mutex_;
    std::condition_variable sent_;
    std::vector<std::deque<std::string>> queues_;
    std::deque<ThreadLink> links_;
    std::vector<std::jthread> workers_;
    std::optional<spread::Crew> crew_;
};

} // namespace chromalife::test
