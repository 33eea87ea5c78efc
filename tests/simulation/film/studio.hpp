#pragma once

#include "core/base/text.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <numeric>
#include <sstream>

namespace chromalife::test {

/// Makes films with the real program, on the cpu engine unless another is named.
class Studio : public Shell {
public:
    [[nodiscard]] static std::string command(const std::string& arguments) {
        return "chromalife run --engine cpu " + arguments;
    }

    /// The pixels of each frame on standard output.
    [[nodiscard]] std::vector<std::string> frames(const std::string& arguments) const {
        std::istringstream stream(run(command(arguments + " -o -")));
        std::vector<std::string> all;
        std::string magic;
        for (int width = 0, height = 0, highest = 0; stream >> magic >> width >> height >> highest;) {
            REQUIRE(magic == "P6");
            std::string& pixels = all.emplace_back(std::size_t{3} * width * height * (highest > 255 ? 2 : 1), '\0');
            stream.ignore().read(pixels.data(), std::ssize(pixels));
        }
        return all;
    }

    [[nodiscard]] std::string checksum(const std::string& arguments) const {
        return nlohmann::json::parse(run(command(arguments + " --json --checksum")))["checksum"];
    }

    /// Some entries of each stream of a video, a line for each.
    [[nodiscard]] std::string probe(const std::string& name, const std::string& entries) const {
        return std::string(trimmed(
            run(fmt::format("ffprobe -v error -count_frames -show_entries stream={} -of csv=p=0 {}", entries, name))));
    }
};

[[nodiscard]] inline double mean_difference(const std::string& one, const std::string& other) {
    const auto distance = [](std::uint8_t a, std::uint8_t b) { return std::abs(a - b); };
    return std::transform_reduce(one.begin(), one.end(), other.begin(), 0.0, std::plus{}, distance) /
           static_cast<double>(one.size());
}

[[nodiscard]] inline double brightness(const std::string& frame) {
    return mean_difference(frame, std::string(frame.size(), '\0'));
}

} // namespace chromalife::test
