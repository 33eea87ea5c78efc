#include "cli/bench/benchmark.hpp"

#include "cli/bench/bandwidth.hpp"
#include "engine/cells/cpu/cpu_engine.hpp"
#include "engine/cells/packed/packed_engine.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/scene/soup_shaping.hpp"
#include "simulation/simulator/checksum.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::bench {
namespace {

constexpr double run_seconds = 0.1;

bool is_tuned(EngineKind engine) {
    return engine == EngineKind::gpu || engine == EngineKind::cpu;
}

/// The same settings on a world that the reference gets through quickly, with sides that are no round numbers.
Settings small_version(Settings settings) {
    World& world = settings.world;
    const Index cells = std::clamp<Index>(200'000 / (world.radius() * world.radius()), 16, 12'000);
    const Size most =
        world.dimensions() == 3 ? Size{37, 11, 9} : Size{std::min<Index>(cells / 4, 261), ceil_div(cells, 261) + 3};
    world.size = intersection(whole(world.size), whole(most)).size;
    if (world.edges == Edges::sphere) {
        world.size.width = world.size.height;
    } else if (world.edges.kind == Edges::Kind::klein && world.edges.shift != 0) { // Its seam has to stay even.
        Index& seam = world.edges.seam == Edges::Along::x ? world.size.width : world.size.height;
        seam = round_up(seam, 2);
    }
    settings.view.slice.reset();
    return settings;
}

class Session {
public:
    Session(const BenchOptions& agenda, OpenGlBackends& context) : agenda_(agenda), context_(context) {}

    /// Where a tuned engine's timed runs began and ended, for the other to repeat them.
    struct TimedSpan {
        std::int64_t warm_up;
        Timing timing;
        std::string checksum;
        std::size_t row;
    };

    void add_row(const Settings& settings, Mode mode, EngineKind engine, bool has_rival,
                 std::optional<TimedSpan>& course) {
        EngineOptions options = options_for(engine);
        options.tunes_at_once = true;
        Workload workload(settings, options, mode, context_);
        Row row{.engine = engine, .mode = mode, .size = settings.world.size, .method = workload.method()};
        row.verified = matches_reference(settings, row);
        if (is_tuned(engine) && course) {
            workload.run(course->warm_up);
            row.timing = workload.time(course->timing.generations, course->timing.runs);
            if (checksum(workload.engine()) != course->checksum) {
                row.verified = report.rows[course->row].verified = false;
            }
        }
        // Runs that suit the slower engine may be too short to time the faster one.
        if (row.timing.seconds < run_seconds / 3) {
            const std::int64_t generations = workload.warm_up(run_seconds);
            const std::int64_t warm_up = workload.engine().generation();
            row.timing = workload.time(generations, engine == EngineKind::reference ? 3 : 5);
            if (is_tuned(engine) && has_rival && !course) {
                course = {warm_up, row.timing, checksum(workload.engine()), report.rows.size()};
            }
        }
        if (const auto bytes = workload.bytes_per_generation()) {
            row.bandwidth_share = *bytes * row.timing.generations_per_second() /
                                  (runs_on_device(engine) ? report.device_bandwidth : report.host_bandwidth);
        }
        report.rows.push_back(row);
    }

    /// Only if the engine has rows of the mode `live`.
    void add_real_time(EngineKind engine, const Notify& progress) {
        const Row* largest = nullptr;
        RealTime found{.engine = engine, .limit = RealTime::Limit::sizes_timed};
        for (const Row& row : report.rows) {
            if (row.engine != engine || row.mode != Mode::live) {
                continue;
            }
            largest = largest == nullptr || row.size.cells() > largest->size.cells() ? &row : largest;
            if (const double speed = row.timing.generations_per_second();
                speed >= real_time_speed && (!found.size || row.size.cells() > found.size->cells())) {
                found.size = row.size;
                found.generations_per_second = speed;
            }
        }
        if (largest != nullptr) {
            report.real_time.push_back(agenda_.seeks_real_time ? seek_real_time(*largest, progress) : found);
        }
    }

    Report report;

private:
    [[nodiscard]] RealTime seek_real_time(const Row& from, const Notify& progress) const {
        const auto size_of = [&](Index side) { return Size{side, side, report.dimensions == 3 ? side : 1}; };
        EngineOptions options = options_for(from.engine);
        options.batch = 1; // This mode has no use for the memory of a longer one.
        const auto speed_of = [&](Index side) -> std::optional<double> {
            Settings settings = report.settings;
            settings.world.size = size_of(side);
            settings.view.slice.reset();
            progress(fmt::format("{} live {}", to_string(from.engine), to_string(size_of(side), report.dimensions)));
            try {
                Workload workload(settings, options, Mode::live, context_);
                return workload.time(workload.warm_up(run_seconds), 3).generations_per_second();
            } catch (const InputError&) {
                return std::nullopt;
            }
        };
        const RealTimeSide best =
            find_real_time_side(from.cell_updates_per_second() / channel_count, report.dimensions, speed_of);
        return {from.engine, best.side > 0 ? std::optional(size_of(best.side)) : std::nullopt,
                best.generations_per_second,
                best.is_limited_by_memory ? RealTime::Limit::memory : RealTime::Limit::speed};
    }

    [[nodiscard]] EngineOptions options_for(EngineKind engine) const {
        EngineOptions options = agenda_.options;
        options.kind = engine;
        return options;
    }

    [[nodiscard]] bool matches_reference(const Settings& settings, const Row& row) const {
        const Settings small = small_version(settings);
        int generations = draws(row.mode) || small.world.radius() > 10 ? 3 : max_batch + 5;
        EngineOptions options = options_for(row.engine);
        options.fuse = row.method.fuse; // The kernel that is timed.
        Workload tested(small, options, row.mode, context_);
        if (row.mode == Mode::leap && is_tuned(row.engine) && small.world.radius() == 1) {
            generations = 400; // Enough for a forced leap at the usual rates.
            force_leaps(tested.engine(), 160);
        }
        if (row.mode == Mode::settled) {
            generations = small.world.radius() == 1 ? 1001 : generations; // By then some of it sleeps.
            force_sleep(tested.engine());
        }
        tested.run(generations);
        const auto trusted = make_engine(tested.engine().world(), {.kind = EngineKind::reference}, nullptr);
        shape_soup(*trusted);
        trusted->advance(generations);
        return checksum(tested.engine()) == checksum(*trusted);
    }

    const BenchOptions& agenda_;
    OpenGlBackends& context_;
};

void check_sleep(const BenchOptions& agenda) {
    const auto settled = std::ranges::count(agenda.modes, Mode::settled);
    if (agenda.options.sleep == true && (settled == 0 || settled < std::ssize(agenda.modes))) {
        throw InputError("--sleep on: every mode but one steps every cell, so that its updates are real; time sleep "
                         "with --mode settled");
    }
    if (settled > 0 && !std::ranges::all_of(agenda.engines, is_tuned)) {
        throw InputError("--mode settled times sleep, which only the gpu and cpu engines have");
    }
}

/// The slower of the tuned engines goes first and sets the length of the runs that they share.
std::vector<EngineKind> engines_in_order(const BenchOptions& agenda, OpenGlBackends& context) {
    std::vector engines{EngineKind::reference, EngineKind::textbook, EngineKind::cpu, EngineKind::gpu};
    std::erase_if(engines, [&](EngineKind engine) {
        const auto is_refused = [&](const Settings& one) { return !context.can_run(engine, one.world); };
        return agenda.engines.empty() ? runs_on_device(engine) && std::ranges::any_of(agenda.worlds, is_refused)
                                      : std::ranges::count(agenda.engines, engine) == 0;
    });
    if (std::ranges::count_if(engines, is_tuned) == 2 && context.device() != nullptr && context.device()->is_software) {
        std::swap(engines.back(), engines[engines.size() - 2]);
    }
    return engines;
}

} // namespace

const Row* Report::find(EngineKind engine, Mode mode, Size size) const {
    const auto found = std::ranges::find_if(
        rows, [&](const Row& row) { return row.engine == engine && row.mode == mode && row.size == size; });
    return found == rows.end() ? nullptr : &*found;
}

std::optional<double> Report::over_cpu(const Row& row) const {
    const Row* const cpu_row = find(EngineKind::cpu, row.mode, row.size);
    if (cpu_row == nullptr || row.engine == EngineKind::cpu) {
        return std::nullopt;
    }
    return row.timing.generations_per_second() / cpu_row->timing.generations_per_second();
}

std::vector<Index> default_sides(int dimensions, bool is_real_gpu, std::int64_t free_bytes) {
    if (!is_real_gpu) {
        return dimensions == 3 ? std::vector<Index>{64, 128} : std::vector<Index>{512, 2048};
    }
    // Trails and a whole ring take 25 bytes a cell, and a plan leaves half of the memory to others.
    const auto fits = [&](Index side) { return 40 * side * side * (dimensions == 3 ? side : 1) <= free_bytes; };
    std::vector<Index> sides =
        dimensions == 3 ? std::vector<Index>{128, 256, 512} : std::vector<Index>{1024, 4096, 16384};
    while (sides.size() > 1 && !fits(sides.back())) {
        sides.back() /= 2;
        sides.erase(std::ranges::unique(sides).begin(), sides.end());
    }
    return sides;
}

Report run_benchmark(const BenchOptions& agenda, OpenGlBackends& context, const Notify& progress,
                     const Notify& notify) {
    check_sleep(agenda);
    const std::vector<EngineKind> engines = engines_in_order(agenda, context);
    Session session(agenda, context);
    Report& report = session.report;
    report.version = CHROMALIFE_VERSION;
    report.settings = agenda.worlds.front();
    report.threads = agenda.options.threads.value_or(cpu::available_threads());
    report.cpu = cpu::device_name();
    report.dimensions = agenda.worlds.front().world.dimensions();
    if (const gl::Device* device = context.device()) {
        report.device = device->name;
        report.driver = device->version;
        report.software_renderer = device->is_software;
        if (device->has_compute && std::ranges::any_of(engines, runs_on_device)) {
            report.device_bandwidth = device_copy_bandwidth(*device);
        }
    }
    report.host_bandwidth = host_copy_bandwidth(report.threads);

    for (const Settings& settings : agenda.worlds) {
        for (const Mode mode :
             agenda.modes.empty() ? std::vector{Mode::batch, Mode::live, Mode::cells} : agenda.modes) {
            std::optional<Session::TimedSpan> course;
            for (const EngineKind engine : engines) {
                const std::string name = fmt::format("{} {} {}", to_string(engine), to_string(mode),
                                                     to_string(settings.world.size, report.dimensions));
                // Unless they were asked for, the baselines run only where they can, and do not take all day.
                const bool optional = agenda.engines.empty() && !is_tuned(engine);
                const Index radius = settings.world.radius();
                if (optional && engine == EngineKind::reference &&
                    settings.world.size.cells() * radius * radius > 1 << 22) {
                    continue;
                }
                if (optional && mode == Mode::settled) { // They have no sleep, and would take long to reach the ash.
                    continue;
                }
                try {
                    progress(name);
                    session.add_row(settings, mode, engine, std::ranges::count_if(engines, is_tuned) == 2, course);
                } catch (const InputError& error) {
                    if (!optional) {
                        throw;
                    }
                    notify(fmt::format("leaving out {}: {}", name, error.what()));
                }
            }
        }
    }
    for (const EngineKind engine : {EngineKind::gpu, EngineKind::cpu}) {
        session.add_real_time(engine, progress);
    }
    return report;
}

} // namespace chromalife::bench
