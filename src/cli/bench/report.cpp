#include "cli/bench/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace chromalife::bench {
namespace {

/// A name and what goes with it.
using Entry = std::pair<std::string, std::string>;

constexpr std::size_t column_count = 8;
/// The first few hold names, and the rest numbers.
constexpr std::size_t name_columns = 3;
using Cells = std::array<std::string, column_count>;

std::string three_digits(double value) {
    return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : (value < 99.95 ? 1 : 0));
}

std::vector<Entry> circumstances(const Report& report) {
    const auto copies = [](double bandwidth) {
        return bandwidth > 0 ? fmt::format(", copies {}B/s", with_prefix(bandwidth)) : "";
    };
    std::vector<Entry> entries{
        {"Program", "chromalife " + report.version},
        {"World", settings_line(report)},
        {"Device", (report.device.empty() ? "no OpenGL" : report.device) + copies(report.device_bandwidth)}};
    if (report.software_renderer) {
        entries.emplace_back(
            "Note", "This is a software renderer. The gpu and textbook rows ran on the CPU and say nothing of a GPU.");
    }
    if (!report.driver.empty()) {
        entries.emplace_back("Driver", report.driver);
    }
    entries.emplace_back("CPU", fmt::format("{}, {} thread{}{}", report.cpu, report.threads,
                                            report.threads == 1 ? "" : "s", copies(report.host_bandwidth)));
    return entries;
}

/// With the heading first, and each cell as wide as its column.
std::vector<Cells> padded_cells(const Report& report) {
    std::vector<Cells> lines{{"size", "mode", "engine", "gen/s", "updates/s", "over cpu", "of copy", "spread"}};
    for (const Row& row : report.rows) {
        const std::optional<double> ratio = report.over_cpu(row);
        lines.push_back({to_string(row.size, report.dimensions), std::string(to_string(row.mode)),
                         fmt::format("{}{}", to_string(row.engine), row.verified ? "" : " (WRONG)"),
                         with_prefix(row.timing.generations_per_second()), with_prefix(row.cell_updates_per_second()),
                         ratio ? as_factor(*ratio) : "-",
                         row.bandwidth_share ? fmt::format("{:.0f}%", 100 * *row.bandwidth_share) : "-",
                         fmt::format("{:.0f}%", 100 * row.timing.spread())});
    }
    for (std::size_t column = 0; column < column_count; ++column) {
        std::size_t width = 0;
        for (const Cells& line : lines) {
            width = std::max(width, line[column].size());
        }
        for (Cells& line : lines) {
            line[column] = column < name_columns ? fmt::format("{:<{}}", line[column], width)
                                                 : fmt::format("{:>{}}", line[column], width);
        }
    }
    return lines;
}

/// Every word of the table that needs it.
std::vector<Entry> legend(const Report& report) {
    std::vector<Entry> entries;
    for (std::size_t mode = 0; mode < mode_names.size(); ++mode) {
        if (std::ranges::count(report.rows, static_cast<Mode>(mode), &Row::mode) > 0) {
            entries.emplace_back(mode_names[mode], mode_meanings[mode]);
        }
    }
    for (const auto& [engine, meaning] :
         {std::pair{EngineKind::gpu, "the tuned compute shaders"},
          {EngineKind::cpu, "the tuned vector code, on the threads above"},
          {EngineKind::textbook, "the plainest compute shader, with an invocation for each cell"},
          {EngineKind::reference, "the plain loop on one thread that the others are checked against"}}) {
        if (std::ranges::count(report.rows, engine, &Row::engine) > 0) {
            entries.emplace_back(to_string(engine), meaning);
        }
    }
    entries.insert(entries.end(),
                   {{"gen/s", "generations a second, in the median of several runs"},
                    {"updates/s", "the same in updates; one is a cell of one channel for one generation"},
                    {"over cpu", "the speed over the cpu engine's, at the same size and mode"},
                    {"of copy", "the bytes moved a second, over a plain copy's; a world in cache can pass 100%"},
                    {"spread", "the slowest run less the fastest, as a share of the median"}});
    return entries;
}

std::string verdict(const Report& report) {
    return std::ranges::all_of(report.rows, &Row::verified)
               ? "Every row was checked against the reference, and matched."
               : "A row marked WRONG did not match the reference.";
}

/// Keeps Markdown from reading a device's or a rule's name as markup.
std::string as_literal(std::string_view text) {
    std::string literal;
    for (const char letter : text) {
        if (std::string_view("\\`*_[]<>|&~").find(letter) != std::string_view::npos) {
            literal += '\\';
        }
        literal += letter;
    }
    return literal;
}

} // namespace

std::string noise_warning(const Report& report) {
    const auto noisy = std::ranges::count_if(report.rows, &Row::is_noisy);
    return noisy == 0
               ? ""
               : fmt::format("the machine was noisy: the runs differ by over a fifth in {} of {} rows; stop other "
                             "work before you publish these figures",
                             noisy, report.rows.size());
}

std::vector<SettingValue> world_settings(const Report& report) {
    std::vector<SettingValue> values = describe(report.settings);
    // Each row has a size of its own, and each mode a view.
    std::erase_if(values, [](const SettingValue& value) {
        return value.setting->effect == Effect::view || value.setting->type.kind == SettingType::Kind::sides;
    });
    return values;
}

std::string settings_line(const Report& report) {
    std::string line;
    for (const auto& [setting, text] : world_settings(report)) {
        line += fmt::format("{}{} {}", line.empty() ? "" : ", ", setting->key, text);
    }
    return line;
}

std::string with_prefix(double value) {
    std::size_t prefix = 0;
    for (; value >= 999.5 && prefix < 4; ++prefix) {
        value /= 1000;
    }
    return three_digits(value) + std::array{"", " k", " M", " G", " T"}[prefix];
}

std::string as_factor(double ratio) {
    return (ratio < 0.1 ? fmt::format("{:.{}f}", ratio, 1 - static_cast<int>(std::floor(std::log10(ratio))))
                        : three_digits(ratio)) +
           "x";
}

std::string to_table(const Report& report) {
    std::string text;
    for (const std::string& line : headline(report)) {
        text += line + '\n';
    }
    text += text.empty() ? "" : "\n";
    for (const auto& [name, value] : circumstances(report)) {
        text += fmt::format("{:<9}{}\n", name + ':', value);
    }
    text += '\n';
    for (const Cells& line : padded_cells(report)) {
        text += fmt::format("{}\n", fmt::join(line, "  "));
    }
    text += fmt::format("\n{}\n\n", verdict(report));
    for (const auto& [word, meaning] : legend(report)) {
        text += fmt::format("{:<11}{}\n", word, meaning);
    }
    return text;
}

std::string to_markdown(const Report& report) {
    std::string text;
    for (const std::string& line : headline(report)) {
        text += fmt::format("**{}**\n\n", line);
    }
    for (const auto& [name, value] : circumstances(report)) {
        text += fmt::format("- {}: {}\n", name, as_literal(value));
    }
    text += '\n';
    std::vector<Cells> lines = padded_cells(report);
    Cells rule = lines.front();
    for (std::size_t column = 0; column < column_count; ++column) {
        rule[column] = std::string(rule[column].size() - 1, '-') + (column < name_columns ? '-' : ':');
    }
    lines.insert(lines.begin() + 1, rule);
    for (const Cells& line : lines) {
        text += fmt::format("| {} |\n", fmt::join(line, " | "));
    }
    text += fmt::format("\n{}\n\n", verdict(report));
    if (const std::string warning = noise_warning(report); !warning.empty()) {
        text += fmt::format("Warning: {}.\n\n", warning);
    }
    for (const auto& [word, meaning] : legend(report)) {
        text += fmt::format("- `{}`: {}\n", word, meaning);
    }
    return text;
}

} // namespace chromalife::bench
