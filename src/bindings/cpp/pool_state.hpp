#pragma once

#include "bindings/cpp/station.hpp"

namespace chromalife {

class Pool::State {
public:
    /// Whether any of its stations has loaded OpenGL, here or in a process that this one was forked from.
    enum class OpenGl { unused, used, lost_in_fork };

    explicit State(OpenGl history = OpenGl::unused);

    [[nodiscard]] OpenGl history() const { return *history_; }
    /// An idle station for that device, or else a new one.
    [[nodiscard]] library::OwnedStation take(std::optional<int> device);
    void give_back(library::OwnedStation station);

private:
    long process_;
    std::shared_ptr<std::atomic<OpenGl>> history_;
    std::mutex mutex_;
    std::vector<library::OwnedStation> idle_;
};

} // namespace chromalife
