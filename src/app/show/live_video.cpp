#include "app/show/live_video.hpp"

#include "core/base/text.hpp"
#include "core/world/stencils.hpp"
#include "formats/video/camera.hpp"
#include "formats/video/frame_stream.hpp"
#include "system/platform/files.hpp"
#include "system/platform/interrupts.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <mutex>
#include <utility>

namespace chromalife::viewer {
namespace {

/// By the nearest pixel. The mean of those under a cell, which a file's picture gets, would take longer than a frame.
std::shared_ptr<const Bitmap> sampled_for(Size world, std::shared_ptr<const Bitmap> frame) {
    const Size size = frame->fitted_into(world).size;
    if (size == frame->size) {
        return frame;
    }
    const auto nearest = [](Index cell, Index cells, Index pixels) { return (2 * cell + 1) * pixels / (2 * cells); };
    std::vector<Index> columns(size.width);
    for (Index x = 0; x < size.width; ++x) {
        columns[x] = nearest(x, size.width, frame->size.width);
    }
    Bitmap sampled{size, std::vector<Rgb>(size.cells())};
    for (Index y = 0; y < size.height; ++y) {
        const Rgb* const row = &frame->pixels[nearest(y, size.height, frame->size.height) * frame->size.width];
        std::ranges::transform(columns, &sampled.pixels[y * size.width], [=](Index x) { return row[x]; });
    }
    return std::make_shared<const Bitmap>(std::move(sampled));
}

} // namespace

struct LiveVideo::Shared {
    explicit Shared(Order the_order) : order(std::move(the_order)) {}

    const Order order;
    std::mutex mutex;
    std::condition_variable changed;
    std::unique_ptr<platform::ChildProcess> camera;
    std::shared_ptr<const Bitmap> frame;
    /// The world that the stencils are for. It is empty until somebody asks.
    Size world{};
    Stencils stencils;
    std::string news;
    bool is_gone = false;
    bool is_ending = false;

    [[nodiscard]] Stencils fitted(std::shared_ptr<const Bitmap> picture, Size size) const {
        picture = sampled_for(size, std::move(picture));
        Stencils all;
        for (const StencilKind kind : order.kinds) {
            std::shared_ptr<const Bitmap> own = picture;
            if (order.inverts && kind != StencilKind::mask) {
                Bitmap negative = *picture;
                negative.invert();
                own = std::make_shared<const Bitmap>(std::move(negative));
            }
            set_stencil(all, kind, std::move(own), order.inverts, size);
        }
        return all;
    }

    void read_frames(std::FILE* stream) {
        while (std::optional<Bitmap> read = io::read_frame(stream, order.kinds == std::vector{StencilKind::mask})) {
            const auto newest = std::make_shared<const Bitmap>(std::move(*read));
            std::unique_lock lock(mutex);
            if (is_ending) {
                return;
            }
            news = std::exchange(is_gone, false) ? "the camera is back" : news;
            frame = newest;
            changed.notify_all();
            if (const Size size = world; size.cells() > 0) {
                lock.unlock();
                Stencils made = fitted(newest, size);
                lock.lock();
                if (size == world) {
                    std::swap(stencils, made);
                }
            }
        }
    }

    void read_standard_input() {
        std::string ending = "standard input has ended";
        try {
            if (const platform::File input = platform::open_standard_input()) {
                read_frames(input.get());
            }
        } catch (const std::exception& error) {
            ending = fmt::format("gave up the frames on standard input: {}", error.what());
        }
        const std::scoped_lock lock(mutex);
        news = ending;
    }

    /// Returns why its frames have ended.
    std::string read_camera() try {
        const std::size_t colon = order.source.find(':');
        std::unique_lock lock(mutex);
        if (is_ending) {
            return "";
        }
        camera = io::start_camera(
            colon == std::string::npos ? "" : trimmed(std::string_view(order.source).substr(colon + 1)));
        lock.unlock();
        read_frames(camera->output());
        lock.lock();
        const std::unique_ptr<platform::ChildProcess> ended = std::move(camera);
        lock.unlock();
        const std::string complaint = io::decoders_complaint(*ended);
        return complaint.empty() ? "the camera sends no frames" : "cannot open the camera: " + complaint;
    } catch (const std::exception& error) {
        return error.what();
    }

    void keep_reading_camera() {
        for (;;) {
            const std::string problem = read_camera();
            std::unique_lock lock(mutex);
            if (!std::exchange(is_gone, true)) {
                news = frame ? "the camera is gone; waiting for it" : problem;
            }
            changed.notify_all();
            if (!frame || changed.wait_for(lock, std::chrono::seconds(1), [&] { return is_ending; })) {
                return;
            }
        }
    }

    void end() {
        const std::scoped_lock lock(mutex);
        is_ending = true;
        if (camera) {
            camera->kill();
        }
        changed.notify_all();
    }
};

LiveVideo::LiveVideo(Order order) : shared_(std::make_shared<Shared>(std::move(order))) {
    const bool is_camera = shared_->order.is_camera();
    if (!is_camera && platform::is_terminal(stdin)) {
        throw InputError("standard input is a terminal; pipe frames into it, as binary PPM");
    }
    reader_ = std::thread([shared = shared_, is_camera] {
        platform::leave_signals_to_other_threads();
        is_camera ? shared->keep_reading_camera() : shared->read_standard_input();
    });
    std::unique_lock lock(shared_->mutex);
    constexpr int most_seconds = 15;
    shared_->changed.wait_for(lock, std::chrono::seconds(most_seconds),
                              [&] { return !is_camera || shared_->frame || shared_->is_gone; });
    if (is_camera && !shared_->frame) {
        const std::string problem =
            shared_->is_gone ? shared_->news : fmt::format("the camera has sent no frame in {} seconds", most_seconds);
        lock.unlock();
        shared_->end();
        reader_.join();
        throw InputError(problem);
    }
}

LiveVideo::~LiveVideo() {
    shared_->end();
    // Nothing can end a read of standard input.
    shared_->order.is_camera() ? reader_.join() : reader_.detach();
}

const LiveVideo::Order& LiveVideo::order() const {
    return shared_->order;
}

Stencils LiveVideo::stencils_for(Size world) {
    const std::scoped_lock lock(shared_->mutex);
    if (world != shared_->world) {
        shared_->stencils = shared_->frame ? shared_->fitted(shared_->frame, world) : Stencils();
        shared_->world = world;
    }
    return shared_->stencils;
}

Stencils LiveVideo::stencils_for_other(Size world) const {
    std::unique_lock lock(shared_->mutex);
    if (world == shared_->world || !shared_->frame) {
        return shared_->frame ? shared_->stencils : Stencils();
    }
    const std::shared_ptr<const Bitmap> frame = shared_->frame;
    lock.unlock();
    return shared_->fitted(frame, world);
}

std::string LiveVideo::take_news() {
    const std::scoped_lock lock(shared_->mutex);
    return std::exchange(shared_->news, {});
}

} // namespace chromalife::viewer
