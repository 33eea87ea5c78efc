#pragma once

#include "cli/bench/real_time.hpp"
#include "cli/bench/workload.hpp"
#include "core/base/text.hpp"
#include "simulation/opengl/opengl_backends.hpp"

namespace chromalife::bench {

struct BenchOptions {
    /// One for each size.
    std::vector<Settings> worlds;
    /// Empty for every engine that can run here.
    std::vector<EngineKind> engines;
    /// Empty for the usual ones.
    std::vector<Mode> modes;
    EngineOptions options;
    /// Whether to look for the largest world that runs in real time, beyond those sizes.
    bool seeks_real_time = false;
};

struct Row {
    EngineKind engine;
    Mode mode;
    Size size;
    Timing timing;
    /// It matched the reference on a small world, and the other tuned engine on the timed one.
    bool verified = false;
    /// The bytes that it had to move, as a share of what a plain copy moves in the same time.
    std::optional<double> bandwidth_share;
    Method method;

    /// Whether its runs differ by so much that something else must have been using the machine.
    [[nodiscard]] bool is_noisy() const { return timing.spread() > 0.2; }
    [[nodiscard]] double cell_updates_per_second() const {
        return timing.generations_per_second() * static_cast<double>(size.cells()) * channel_count *
               timing.share_stepped;
    }
};

/// The largest world that an engine ran at real_time_speed in the mode `live`.
struct RealTime {
    EngineKind engine;
    /// Nothing if none did.
    std::optional<Size> size;
    double generations_per_second = 0;
    /// Why no larger one is named.
    enum class Limit { speed, memory, sizes_timed } limit = Limit::speed;
};

struct Report {
    std::string version;
    /// Those of the first world. The others differ only in size.
    Settings settings;
    /// Both are empty without OpenGL.
    std::string device;
    std::string driver;
    bool software_renderer = false;
    std::string cpu;
    int threads = 0;
    int dimensions = 2;
    /// In bytes a second; 0 where no engine ran there.
    double device_bandwidth = 0;
    double host_bandwidth = 0;
    std::vector<Row> rows;
    std::vector<RealTime> real_time;

    [[nodiscard]] const Row* find(EngineKind engine, Mode mode, Size size) const;
    /// A row's speed over the cpu engine's on the same job, if that is another row.
    [[nodiscard]] std::optional<double> over_cpu(const Row& row) const;
};

/// The sides to time by default: few enough to end within a minute, and on a real GPU large enough to fill it.
/// `free_bytes` is the lesser of the device's and the host's.
[[nodiscard]] std::vector<Index> default_sides(int dimensions, bool is_real_gpu, std::int64_t free_bytes);

/// `progress` hears of each row as it starts, and `notify` of each that is left out.
[[nodiscard]] Report run_benchmark(const BenchOptions& agenda, OpenGlBackends& context, const Notify& progress,
                                   const Notify& notify);

} // namespace chromalife::bench
