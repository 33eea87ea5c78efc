#pragma once

#include "engine/engine.hpp"
#include "gl/lazy_context.hpp"
#include "render/picture.hpp"

#include <memory>

namespace chromalife {

/// A world on an engine, and the means to draw it. The window, `run` and `bench` are three loops over one of these.
class Runner {
public:
    /// Starts with the world's soup.
    Runner(const World& world, const EngineOptions& options, gl::LazyContext& context);
    Runner(Runner&&) noexcept;
    Runner& operator=(Runner&&) noexcept;
    ~Runner();

    /// What the user should know about how it started. A refusal is one line, so show these once nothing can be
    /// refused.
    std::vector<std::string> notices;

    [[nodiscard]] Engine& engine() const { return *engine_; }
    /// Its kind is never `automatic`.
    [[nodiscard]] const EngineOptions& options() const { return options_; }
    [[nodiscard]] std::string device_name() const;
    /// Whether the engine's "GPU" is really the CPU.
    [[nodiscard]] bool on_software_renderer() const;

    /// Goes on with the same cells and trails, under other settings of the same size or on another engine.
    /// If it throws, nothing has changed.
    void change(const World& world, const EngineOptions& options);

    /// Draws into the current framebuffer.
    void draw(const View& view, Frame frame);
    /// Throws now if take_picture() would for want of OpenGL.
    void prepare_picture(const View& view);
    /// Streams a picture of picture_frame(view) pixels.
    void take_picture(const View& view, const RowSink& sink);

private:
    Painter& painter();

    gl::LazyContext* context_;
    EngineOptions options_;
    std::unique_ptr<Engine> engine_;
    std::unique_ptr<Painter> painter_;
};

} // namespace chromalife
