#include "bench/report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>

namespace chromalife::bench {
namespace {

constexpr double panel_width = 280;
constexpr double panel_gap = 70;
constexpr double panel_top = 100;
constexpr double panel_height = 260;

struct Line {
    EngineKind engine;
    const char* color;
};
constexpr std::array<Line, 4> lines{{{EngineKind::gpu, "#d55e00"},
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

/// Both axes are logarithmic, and all panels share them.
class Axes {
public:
    explicit Axes(const Report& report) : report_(report) {
        for (const Row& row : report.rows) {
            sizes_.try_emplace(row.size.cells(), row.size);
            lowest_ = std::min(lowest_, static_cast<int>(std::floor(std::log10(row.cell_updates_per_second()))));
            highest_ = std::max(highest_, static_cast<int>(std::log10(row.cell_updates_per_second())) + 1);
        }
    }

    [[nodiscard]] std::string panel(Mode mode) const {
        std::string svg = label({panel_width / 2, -10}, to_string(mode), "text-anchor='middle' font-weight='bold'");
        for (int power = lowest_; power <= highest_; ++power) {
            const double value = std::pow(10, power);
            svg += fmt::format("<path d='M0 {:.1f}h{}' stroke='#ddd'/>\n", y(value), panel_width);
            svg += label({-6, y(value) + 4}, with_prefix(value), "text-anchor='end'");
        }
        for (const auto& [cells, size] : sizes_) {
            svg += label({}, to_string(size, report_.dimensions),
                         fmt::format("text-anchor='end' transform='translate({:.1f} {}) rotate(-35)'", x(cells),
                                     panel_height + 14));
        }
        for (const auto& [engine, color] : lines) {
            std::string points;
            for (const auto& [cells, size] : sizes_) {
                if (const Row* const row = report_.find(engine, mode, size)) {
                    const Position at{x(cells), y(row->cell_updates_per_second())};
                    points += fmt::format("{:.1f},{:.1f} ", at.x, at.y);
                    svg += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='3.5' fill='{}'/>\n", at.x, at.y, color);
                }
            }
            svg += fmt::format("<polyline points='{}' fill='none' stroke='{}' stroke-width='2'/>\n", points, color);
        }
        return svg;
    }

private:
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
    const double width = std::max(900.0, static_cast<double>(modes.size()) * (panel_width + panel_gap) + 20);
    std::string svg =
        fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
                    "font-family='sans-serif' font-size='12'>\n<rect width='{0}' height='{1}' fill='white'/>\n",
                    width, panel_top + panel_height + 80);
    svg += label({16, 24}, "Cell updates a second, by world size", "font-size='16' font-weight='bold'");
    svg += label({16, 44}, fmt::format("{}{}; {}, {} threads", report.device.empty() ? "No OpenGL" : report.device,
                                       report.software_renderer ? ", a software renderer and not a GPU" : "",
                                       report.cpu, report.threads));
    double left = 16;
    for (const auto& [engine, color] : lines) {
        if (std::ranges::count(report.rows, engine, &Row::engine) > 0) {
            svg += label({left, 64}, to_string(engine), fmt::format("fill='{}' font-weight='bold'", color));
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
