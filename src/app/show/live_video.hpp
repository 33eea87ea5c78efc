#pragma once

#include "core/world/world.hpp"

#include <memory>
#include <thread>

namespace chromalife::viewer {

/// Frames as they come from a camera or from standard input, made into stencils on a thread of its own. Only the newest
/// counts. A camera that is unplugged leaves its last frame, and is opened again when it comes back.
class LiveVideo {
public:
    struct Order {
        /// "camera", "camera:NAME" or "-".
        std::string source;
        std::vector<StencilKind> kinds;
        bool inverts = false;

        [[nodiscard]] bool is_camera() const { return source != "-"; }
    };

    [[nodiscard]] static bool is_source(std::string_view name) {
        return name == "-" || name == "camera" || name.starts_with("camera:");
    }

    /// Waits for a camera's first frame, and throws an InputError if none comes.
    explicit LiveVideo(Order order);
    LiveVideo(const LiveVideo&) = delete;
    LiveVideo& operator=(const LiveVideo&) = delete;
    ~LiveVideo();

    [[nodiscard]] const Order& order() const;
    /// Those of the newest frame, for a world that has room for them. There are none before the first.
    [[nodiscard]] Stencils stencils_for(Size world);
    /// The same for a second world, which is fitted on the calling thread.
    [[nodiscard]] Stencils stencils_for_other(Size world) const;
    /// What has become of the source since the last call, if anything.
    [[nodiscard]] std::string take_news();

private:
    struct Shared;

    std::shared_ptr<Shared> shared_;
    std::thread reader_;
};

} // namespace chromalife::viewer
