#include "app/show/frame_output.hpp"

#include "system/platform/files.hpp"
#include "system/platform/interrupts.hpp"

#include <fmt/format.h>

#include <atomic>
#include <condition_variable>
#include <cstring>
#include <mutex>
#include <utility>

namespace chromalife::viewer {

struct FrameOutput::Shared {
    using Clock = std::chrono::steady_clock;

    std::mutex mutex;
    std::condition_variable changed;
    /// As OpenGL gives them. Empty once they have been taken.
    std::vector<std::uint8_t> texels;
    bool is_ending = false;
    std::atomic<bool> has_ended = false;

    void write_frames(Frame frame, Clock::duration period) {
        platform::leave_signals_to_other_threads();
        std::string picture;
        std::unique_lock lock(mutex);
        changed.wait(lock, [&] { return is_ending || !texels.empty(); });
        for (Clock::time_point due = Clock::now(); !changed.wait_until(lock, due, [&] { return is_ending; });) {
            const std::vector<std::uint8_t> taken = std::exchange(texels, {});
            lock.unlock();
            if (!taken.empty()) {
                picture = as_ppm(taken, frame);
            }
            const bool is_written = platform::write_standard_output(picture);
            lock.lock();
            if (!is_written) {
                break;
            }
            due = std::max(due + period, Clock::now() - period);
        }
        has_ended = true;
        changed.notify_all();
    }

    static std::string as_ppm(std::span<const std::uint8_t> texels, Frame frame) {
        std::string bytes = fmt::format("P6\n{} {}\n255\n", frame.width, frame.height);
        std::size_t at = bytes.size();
        bytes.resize(at + 3 * frame.width * frame.height);
        for (Index y = frame.height - 1; y >= 0; --y) { // OpenGL's rows run upward.
            for (Index x = 0; x < frame.width; ++x, at += 3) {
                std::memcpy(&bytes[at], &texels[4 * (y * frame.width + x)], 3);
            }
        }
        return bytes;
    }
};

FrameOutput::FrameOutput(Frame frame, double frames_a_second) : frame_(frame), shared_(std::make_shared<Shared>()) {
    platform::make_standard_output_binary();
    const auto period =
        std::chrono::duration_cast<Shared::Clock::duration>(std::chrono::duration<double>(1 / frames_a_second));
    writer_ = std::thread([shared = shared_, frame, period] { shared->write_frames(frame, period); });
}

FrameOutput::~FrameOutput() {
    std::unique_lock lock(shared_->mutex);
    shared_->is_ending = true;
    shared_->changed.notify_all();
    // It finishes its frame, unless the reader has stalled.
    const bool has_ended =
        shared_->changed.wait_for(lock, std::chrono::seconds(1), [this] { return shared_->has_ended.load(); });
    lock.unlock();
    has_ended ? writer_.join() : writer_.detach();
}

bool FrameOutput::wants_picture() const {
    const std::scoped_lock lock(shared_->mutex);
    return shared_->texels.empty() && !is_reading();
}

void FrameOutput::collect() {
    if (!readback_.has_arrived()) {
        return;
    }
    std::vector<std::uint8_t> texels;
    readback_.finish([&](const std::uint8_t* read) { texels.assign(read, read + 4 * frame_.width * frame_.height); });
    const std::scoped_lock lock(shared_->mutex);
    shared_->texels = std::move(texels);
    shared_->changed.notify_all();
}

bool FrameOutput::has_lost_reader() const {
    return shared_->has_ended;
}

} // namespace chromalife::viewer
