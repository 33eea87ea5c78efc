#pragma once

#include "engine/cells/packed/packed_engine.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/spread/spread_engine.hpp"
#include "support/debug_context.hpp"

#include <condition_variable>
#include <cstdio>
#include <deque>
#include <mutex>
#include <thread>

namespace chromalife::test {

/// The same engines, which leap however short the stretch, and sleep however small the world.
[[nodiscard]] inline std::vector<Backend> leaping(std::vector<Backend> backends) {
    for (Backend& backend : backends) {
        backend.make = [make = backend.make](const World& world, const EngineOptions& options) {
            std::unique_ptr<Engine> engine = make(world, options);
            force_leaps(*engine, 12);
            force_sleep(*engine);
            return engine;
        };
    }
    return backends;
}

/// A group whose processes are threads.
class Team {
public:
    explicit Team(int processes, const EngineOptions& of_workers = {}, bool leaps = false)
        : queues_(processes * processes) {
        const auto open_engines = [=](std::optional<int> /*device*/) -> std::shared_ptr<const EngineRegistry> {
            const auto own = std::make_shared<OpenGlBackends>();
            if (!leaps) {
                return own;
            }
            const auto close = [own](const EngineRegistry* engines) {
                std::default_delete<const EngineRegistry>()(engines);
            };
            return {std::make_unique<EngineRegistry>(leaping(backends_on(own->device()))).release(), close};
        };
        for (int rank = 0; rank < processes; ++rank) {
            links_.emplace_back(*this, rank);
        }
        for (int rank = 1; rank < processes; ++rank) {
            workers_.emplace_back([=, this] { spread::Worker(links_[rank], {open_engines, of_workers}).serve(); });
        }
        group_.emplace(links_[0], spread::MachineShare{open_engines, of_workers});
    }

    [[nodiscard]] std::unique_ptr<Engine> spread(const World& world, const EngineOptions& options,
                                                 const EngineRegistry& engines) {
        return std::make_unique<spread::SpreadEngine>(world, options, *group_, engines);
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
    std::optional<spread::ProcessGroup> group_;
};

} // namespace chromalife::test
