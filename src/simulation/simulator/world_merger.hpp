#pragma once

#include "engine/device_images.hpp"

namespace chromalife {

/// Copies a part of one bounded world into another of its size: the cells whose rank is below a threshold.
class WorldMerger {
public:
    /// A byte for each cell.
    explicit WorldMerger(PerChannel<std::vector<std::uint8_t>> ranks) : ranks_(std::move(ranks)) {}

    /// A threshold of 0 copies nothing, and one of 256 all.
    void merge(Engine& from, Engine& to, int cells_threshold, int trails_threshold);

private:
    void merge_on_host(Engine& from, Engine& to, int channel, int cells_threshold, int trails_threshold) const;

    PerChannel<std::vector<std::uint8_t>> ranks_;
    DevicePlanes::Merge on_device_;
};

} // namespace chromalife
