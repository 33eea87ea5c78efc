#pragma once

#include "simulation/simulator/simulator.hpp"

namespace chromalife::test {

struct Picture {
    Picture(Simulator& simulator, const View& view) : frame(simulator.picture_frame(view)) {
        simulator.take_picture(view,
                               [&](std::span<const Rgb> row) { pixels.insert(pixels.end(), row.begin(), row.end()); });
    }

    [[nodiscard]] Rgb at(Index x, Index y) const { return pixels.at(y * frame.width + x); }

    /// The share of the pixels that differ from another picture's by more than `tolerance` in some component.
    [[nodiscard]] double share_unlike(const Picture& other, int tolerance = 0) const {
        double unlike = 0;
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            unlike += std::ranges::equal(pixels[i], other.pixels.at(i),
                                         [=](int a, int b) { return std::abs(a - b) <= tolerance; })
                          ? 0
                          : 1;
        }
        return unlike / static_cast<double>(pixels.size());
    }

    Frame frame;
    std::vector<Rgb> pixels;
};

} // namespace chromalife::test
