#pragma once

#include "app/editor/controller.hpp"
#include "system/platform/child_process.hpp"

namespace chromalife::viewer {

/// Renders the present world to a file while the window goes on. A second chromalife does the work, from a checkpoint,
/// so it has an OpenGL context of its own, and nothing that befalls it can stop the show.
class Export {
public:
    enum class Kind { loop, clip, print };
    static constexpr std::array kind_names{"loop", "clip", "print"};

    struct Order {
        Kind kind = Kind::loop;
        /// Of a loop or a clip.
        double seconds = 10;
        Frame frame{1920, 1080};
    };

    /// Throws an Error if it cannot be started.
    Export(editor::Controller& controller, const Order& order, const std::filesystem::path& program);
    Export(const Export&) = delete;
    Export& operator=(const Export&) = delete;
    /// Cancels it, and leaves no file.
    ~Export() = default;

    /// False once it has ended, which the user has then been told of. Throws an Error if it has failed.
    bool update();
    /// From 0 to 1.
    [[nodiscard]] double progress() const { return progress_; }

private:
    /// A hidden folder beside the file to be. All that is in it goes when it does.
    struct Workshop {
        explicit Workshop(const std::filesystem::path& beside);
        Workshop(const Workshop&) = delete;
        Workshop& operator=(const Workshop&) = delete;
        ~Workshop();

        std::filesystem::path path;
    };

    editor::Messages& messages_;
    std::filesystem::path target_;
    Workshop workshop_;
    std::optional<platform::ChildProcess> renderer_;
    double progress_ = 0;
};

} // namespace chromalife::viewer
