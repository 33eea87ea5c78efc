#include "cli/bench/report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace chromalife::bench {
namespace {

constexpr double panel_width = 280;
constexpr double panel_gap = 70;
constexpr double panel_top = 196;
constexpr double panel_height = 260;

struct Line {
    EngineKind engine;
    const char* color;
};
constexpr std::array<Line, 4> engine_lines{{{EngineKind::gpu, "#d55e00"},
                                            {EngineKind::cpu, "#0072b2"},
                                            {EngineKind::textbook, "#009e73"},
                                            {EngineKind::reference, "#777777"}}};

std::string escaped(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        result += letter == '<' || letter == '&' ? fmt::format("&#{};", int{letter}) : std::string{letter};
    }
    return result;
}

std::string label(Position at, std::string_view text, std::string_view style = "") {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", at.x, at.y, style, escaped(text));
}

/// The cell updates a second of a run that took `seconds`.
double speed_in(const Row& row, double seconds) {
    return row.cell_updates_per_second() * row.timing.seconds / seconds;
}

/// A rule can be thousands of characters long.
std::string shortened(const std::string& text) {
    constexpr std::size_t longest = 150;
    return text.size() > longest ? text.substr(0, longest - 3) + "..." : text;
}

/// Both axes are logarithmic, and all panels share them.
class Axes {
public:
    explicit Axes(const Report& report) : report_(report) {
        for (const Row& row : report.rows) {
            sizes_.try_emplace(row.size.cells(), row.size);
            lowest_ = std::min(lowest_, static_cast<int>(std::floor(std::log10(speed_in(row, row.timing.slowest)))));
            highest_ = std::max(highest_, static_cast<int>(std::log10(speed_in(row, row.timing.fastest))) + 1);
        }
    }

    [[nodiscard]] std::string panel(Mode mode) const {
        std::string svg = label({panel_width / 2, -48}, to_string(mode), "text-anchor='middle' font-weight='bold'") +
                          label({panel_width / 2, -33}, meaning_of(mode), "text-anchor='middle' fill='#555'") +
                          label({-50, -13}, "cell updates a second", "font-style='italic'") +
                          label({panel_width / 2, panel_height + (sizes_.size() > 3 ? 53 : 38)}, "world size in cells",
                                "text-anchor='middle' font-style='italic'");
        for (int power = lowest_; power <= highest_; ++power) {
            const double value = std::pow(10, power);
            svg += fmt::format("<path d='M0 {:.1f}h{}' stroke='#ddd'/>\n", y(value), panel_width);
            svg += label({-6, y(value) + 4}, with_prefix(value), "text-anchor='end'");
        }
        // On two lines in turn, so that many sizes fit. Not every reader turns text the same way.
        for (int line = 0; const auto& [cells, size] : sizes_) {
            const double drop = sizes_.size() > 3 ? 15 * (line++ % 2) : 0;
            svg += label({x(cells), panel_height + 20 + drop}, to_string(size, report_.dimensions),
                         "text-anchor='middle'");
        }
        for (const auto& [engine, color] : engine_lines) {
            std::string points;
            for (const auto& [cells, size] : sizes_) {
                if (const Row* const row = report_.find(engine, mode, size)) {
                    const Position at{x(cells), y(row->cell_updates_per_second())};
                    points += fmt::format("{:.1f},{:.1f} ", at.x, at.y);
                    svg += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='2.5' fill='{}'/>\n", at.x, at.y, color);
                    svg += fmt::format("<path d='M{:.1f} {:.1f}h10h-5V{:.1f}h-5h10' fill='none' stroke='{}'/>\n",
                                       at.x - 5, y(speed_in(*row, row->timing.fastest)),
                                       y(speed_in(*row, row->timing.slowest)), color);
                }
            }
            if (std::ranges::count(points, ' ') > 1) { // Some readers reject a line of fewer points.
                svg += fmt::format("<polyline points='{}' fill='none' stroke='{}' stroke-width='2'/>\n", points, color);
            }
        }
        return svg + speedups(mode);
    }

private:
    /// The speedup labels. Each lies on the side of the gpu's dot that is away from the cpu's.
    [[nodiscard]] std::string speedups(Mode mode) const {
        std::string svg;
        for (const Row& row : report_.rows) {
            if (const auto ratio = report_.over_cpu(row); ratio && row.engine == EngineKind::gpu && row.mode == mode) {
                const double height =
                    *ratio >= 1 ? y(speed_in(row, row.timing.fastest)) - 6 : y(speed_in(row, row.timing.slowest)) + 15;
                svg +=
                    label({x(row.size.cells()), height}, as_factor(*ratio),
                          fmt::format("text-anchor='middle' font-weight='bold' fill='{}'", engine_lines.front().color));
            }
        }
        return svg;
    }

    [[nodiscard]] double x(Index cells) const {
        const double first = std::log(sizes_.begin()->first);
        const double range = std::log(sizes_.rbegin()->first) - first;
        return panel_width * (range > 0 ? 0.06 + 0.88 * (std::log(cells) - first) / range : 0.5);
    }
    [[nodiscard]] double y(double value) const {
        return panel_height * (highest_ - std::log10(value)) / (highest_ - lowest_);
    }

    const Report& report_;
    std::map<Index, Size> sizes_;
    int lowest_ = 18;
    int highest_ = 0;
};

} // namespace

std::string to_svg(const Report& report) {
    std::set<Mode> modes;
    for (const Row& row : report.rows) {
        modes.insert(row.mode);
    }
    const double width = std::max(1000.0, static_cast<double>(modes.size()) * (panel_width + panel_gap) + 20);
    std::string svg = fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
        "font-family='sans-serif' font-size='12' stroke='none'>\n<rect width='{0}' height='{1}' fill='white'/>\n",
        width, panel_top + panel_height + 108);
    svg += label({16, 24}, fmt::format("chromalife {}: cell updates a second, by world size", report.version),
                 "font-size='16' font-weight='bold'");
    svg += label({16, 44}, fmt::format("{}{}; {}, {} threads", report.device.empty() ? "No OpenGL" : report.device,
                                       report.software_renderer ? ", a software renderer and not a GPU" : "",
                                       report.cpu, report.threads));
    svg += label({16, 60},
                 shortened((report.driver.empty() ? "" : "OpenGL " + report.driver + "; ") + settings_line(report)));
    for (double top = 84; const std::string& line : headline(report)) {
        svg += label({16, std::exchange(top, top + 16)}, line, "font-weight='bold'");
    }
    svg += label({16, panel_top + panel_height + 80},
                 "An update is one cell of one channel. A dot is the median run, and its bar goes from the slowest to "
                 "the fastest. A number is gpu's speed over cpu's.");
    svg += label({16, panel_top + panel_height + 96}, noise_warning(report), "fill='#b00'");
    double left = 16;
    for (const auto& [engine, color] : engine_lines) {
        if (std::ranges::count(report.rows, engine, &Row::engine) > 0) {
            svg += label({left, 124}, to_string(engine), fmt::format("fill='{}' font-weight='bold'", color));
            left += 80;
        }
    }
    const Axes axes(report);
    left = panel_gap;
    for (const Mode mode : modes) {
        svg += fmt::format("<g transform='translate({} {})'>\n{}</g>\n", left, panel_top, axes.panel(mode));
        left += panel_width + panel_gap;
    }
    return svg + "</svg>\n";
}

} // namespace chromalife::bench
