#pragma once

#include "simulation/simulator/simulator.hpp"

#include <utility>

namespace chromalife {

/// Takes the frames of a film, and writes each while the device is at work on the next. The backends must outlive it.
class FramePipeline {
public:
    /// Is given each frame in turn, and calls it with a sink for its rows.
    using Writer = std::function<void(const PendingPicture&)>;

    void take(Simulator& simulator, const Shot& shot, Writer writer) {
        PendingPicture started = simulator.start_picture(shot);
        flush();
        if (started) {
            pending_ = [picture = std::move(started), write = std::move(writer)] { write(picture); };
        } else {
            writer([&](const ByteSink& sink) { simulator.take_picture(shot, sink); });
        }
    }

    /// Writes the frame that is still on its way, if there is one.
    void flush() {
        if (const std::function<void()> write = std::exchange(pending_, nullptr)) {
            write();
        }
    }

private:
    std::function<void()> pending_;
};

} // namespace chromalife
