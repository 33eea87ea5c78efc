#include "cli/bench/report.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "core/base/text.hpp"
#include "core/world/grid_suffix.hpp"
#include "formats/streams/output_file.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "system/platform/machine.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace chromalife::cli {
namespace {

/// Whether a grid suffix on a rule or on the edges states the size.
bool fixes_size(const Request& request) {
    return std::ranges::any_of(request.settings, [](const auto& one) {
        const bool is_rule = find_setting(one.key).type.kind == SettingType::Kind::rule;
        return is_rule ? one.text.find(':') != std::string::npos : one.key == "edges" && is_grid_suffix(one.text);
    });
}

std::string default_sizes(const Request& request, OpenGlBackends& context) {
    const World world = resolve(request).settings.world;
    if (fixes_size(request)) {
        return to_string(world.size, 2);
    }
    const bool real_gpu = context.can_run(EngineKind::gpu, world) && !context.device()->is_software;
    const std::int64_t free_bytes = real_gpu ? std::min(context.device()->free_bytes(), platform::free_memory()) : 0;
    return fmt::to_string(fmt::join(bench::default_sides(world.dimensions(), real_gpu, free_bytes), ","));
}

std::string report_text(const bench::Report& report, const Arguments& arguments) {
    if (arguments.has("--json")) {
        return bench::to_json(report);
    }
    return arguments.has("--markdown") ? bench::to_markdown(report) : bench::to_table(report);
}

} // namespace

int bench_command(const Arguments& arguments) {
    bench::BenchOptions agenda{{}, {}, {}, arguments.engine_options()};
    for (const std::size_t engine : arguments.choices("--engine", bounded_engine_names())) {
        agenda.engines.push_back(static_cast<EngineKind>(engine + 1));
    }
    for (const std::size_t mode : arguments.choices("--mode", bench::mode_names)) {
        agenda.modes.push_back(static_cast<bench::Mode>(mode));
    }
    if (arguments.has("--json") && arguments.has("--markdown")) {
        throw InputError("--json and --markdown both go to standard output, so give only one of them");
    }
    const std::filesystem::path plot = arguments.text("--plot");
    if (arguments.has("--plot")) {
        if (io::extension_of(plot) != ".svg") {
            throw InputError("--plot: the plot is an SVG file, so its name ends in .svg");
        }
        if (std::ranges::count(agenda.modes, bench::Mode::settled) > 0) {
            throw InputError(
                "--plot shows cell updates a second, which say little of --mode settled; time that without it");
        }
        io::check_writable(plot);
    }

    OpenGlBackends context(agenda.options.device);
    Request request = arguments.request();
    request.settings.insert(request.settings.begin(), {"seed", "1", "--seed"});
    agenda.seeks_real_time = !arguments.has("--size") && !fixes_size(request);
    const std::string sizes = arguments.has("--size") ? fmt::to_string(fmt::join(arguments.all("--size"), ","))
                                                      : default_sizes(request, context);
    for (const std::string_view size : split(sizes, ',')) {
        std::erase_if(request.settings, [](const StatedSetting& setting) { return setting.key == "size"; });
        request.settings.push_back({"size", std::string(size), "--size"});
        agenda.worlds.push_back(resolve(request).settings);
    }
    if (agenda.modes.empty() && !agenda.worlds.front().world.has_trails()) {
        agenda.modes = {bench::Mode::cells};
    } else if (agenda.modes.empty() && agenda.options.keep_trails == KeepTrails::view) {
        agenda.modes = {bench::Mode::view};
    }

    StatusLine status;
    const bench::Report report = bench::run_benchmark(
        agenda, context, [&](const std::string& row) { status.show("timing " + row); }, print_notice);
    status.show("");
    // A plot that cannot be written must not lose the report, nor the other way around.
    std::string plot_problem;
    try {
        if (arguments.has("--plot")) {
            io::write_file(plot, [&](const ByteSink& sink) { sink(bench::to_svg(report)); });
        }
    } catch (const Error& error) {
        plot_problem = error.what();
    }
    print_result(report_text(report, arguments));
    for (const std::string& notice : {bench::noise_warning(report), context.advice()}) {
        if (!notice.empty()) {
            print_notice(notice);
        }
    }
    if (!std::ranges::all_of(report.rows, &bench::Row::verified)) {
        throw Error("an engine gave wrong results on this machine, so its figures mean nothing");
    }
    if (!plot_problem.empty()) {
        throw Error(plot_problem);
    }
    return 0;
}

} // namespace chromalife::cli
