#include "core/rules/rule_file.hpp"

#include "core/base/text.hpp"
#include "core/rules/rule_sections.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include <cctype>
#include <utility>

namespace chromalife {
namespace {

using StateColor = std::array<std::uint8_t, 3>;

constexpr std::size_t longest_rule_name = 200;

std::string_view next_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return trimmed(line);
}

std::string_view first_content(std::string_view text) {
    std::string_view line;
    while (!text.empty() && (line.empty() || line.starts_with('#'))) {
        line = next_line(text);
    }
    return line;
}

/// "@table" for a line that starts that section, and nothing for any other.
std::string heading_of(std::string_view line) {
    return line.starts_with('@') ? lowercase(line.substr(0, line.find_first_of(" \t#"))) : "";
}

/// The older files are one section each, without its heading.
std::string implied_heading(std::string_view text) {
    const std::string line = lowercase(first_content(text).substr(0, 20));
    if (line.starts_with("n_states") || line.starts_with("neighborhood:")) {
        return "@table";
    }
    if (line.starts_with("num_states") || line.starts_with("num_neighbors")) {
        return "@tree";
    }
    return line.starts_with("color") || line.starts_with("gradient") ? "@colors" : "";
}

/// Without its remark, and fit for a scene: in UTF-8, with no control character. Other bytes are taken for Latin-1.
std::string cleaned(std::string_view line) {
    std::string text(trimmed(line.substr(0, line.find('#'))));
    std::ranges::replace(text, '\t', ' ');
    if (!utf8::is_valid(text.begin(), text.end())) {
        for (const unsigned char letter : std::exchange(text, {})) {
            utf8::append(letter < 0x80 || letter > 0xa0 ? letter : '?', std::back_inserter(text));
        }
    }
    return printable(text);
}

/// The end of a forum's block of code, or the header of a pattern.
bool ends_section(std::string_view line) {
    return line.starts_with("```") || line.starts_with("[/") ||
           (line.starts_with('x') && trimmed(line.substr(1)).starts_with('='));
}

struct RuleSections {
    RuleSection transitions;
    RuleSection colors;
    RuleSection names;
    std::size_t bytes = 0;

    /// The section that a heading starts. Null if that is of no use to us, or a second one of its kind.
    RuleSection* open(std::string_view heading, std::string_view file, std::int64_t line) {
        for (const auto& [known, section] :
             {std::pair{"@TABLE", &transitions}, {"@TREE", &transitions}, {"@COLORS", &colors}, {"@NAMES", &names}}) {
            if (heading == lowercase(known) && section->heading.empty()) {
                *section = {file, known, line, {}};
                return section;
            }
        }
        return nullptr;
    }

    void add(const RuleFile& file) {
        RuleSection* section = open(implied_heading(file.text), file.name, 1);
        std::int64_t number = 1;
        for (std::string_view rest = file.text; !rest.empty(); ++number) {
            const std::string_view line = next_line(rest);
            if (line.starts_with('@')) {
                section = open(heading_of(line), file.name, number);
            } else if (ends_section(line)) {
                section = nullptr;
            } else if (section != nullptr && !line.empty() && !line.starts_with('#')) {
                section->lines.push_back({cleaned(line.substr(0, max_table_bytes)), number});
                bytes += section->lines.back().text.size() + 1;
            }
            if (bytes > max_table_bytes) {
                throw InputError(fmt::format("{} is past the limit of {} for a rule, remarks and icons aside",
                                             file.name, format_bytes(max_table_bytes)));
            }
        }
    }
};

/// Over every state but 0.
void paint_gradient(std::vector<StateColor>& colors, std::span<const int> from, std::span<const int> to) {
    const int steps = std::max(1, static_cast<int>(colors.size()) - 2);
    for (int step = 0; step + 1 < std::ssize(colors); ++step) {
        for (int part = 0; part < 3; ++part) {
            const int sum = from[part] * (steps - step) + to[part] * step;
            colors[step + 1][part] = static_cast<std::uint8_t>((2 * sum + steps) / (2 * steps));
        }
    }
}

/// As in Golly, a line that starts with neither four numbers nor six is a remark.
std::vector<StateColor> read_colors(const RuleSection& section, int states) {
    std::vector<StateColor> colors(states, {48, 48, 48});
    paint_gradient(colors, std::array{255, 0, 0}, std::array{255, 255, 0});
    for (const RuleSection::Line& line : section.lines) {
        std::vector<int> numbers;
        for (const std::string_view word : words_of(line.text, " =,")) {
            if (const std::optional<int> number = integer_in(word)) {
                numbers.push_back(*number);
            } else if (!numbers.empty() || (word != "color" && word != "gradient")) {
                break;
            }
        }
        const int state = numbers.empty() ? 0 : numbers[0];
        std::ranges::for_each(numbers, [](int& level) { level = std::clamp(level, 0, 255); });
        if (numbers.size() >= 6) {
            paint_gradient(colors, numbers, std::span(numbers).subspan(3));
        } else if (numbers.size() >= 4 && state >= 0 && state < states) {
            std::transform(&numbers[1], &numbers[1] + 3, colors[state].begin(),
                           [](int level) { return static_cast<std::uint8_t>(level); });
        }
    }
    return colors;
}

std::vector<std::string> read_state_names(const RuleSection& section, int states) {
    std::vector<std::string> names(states);
    for (const RuleSection::Line& line : section.lines) {
        const std::string_view text = line.text;
        const std::string_view first = text.substr(0, text.find(' '));
        if (const int state = integer_in(first).value_or(-1); state >= 0 && state < states) {
            names[state] = trimmed(text.substr(first.size()));
        }
    }
    return names;
}

std::string source_of(const RuleTree& tree, const RuleSections& sections) {
    std::string text = fmt::format("@RULE {}\n{}\n", tree.name, sections.transitions.heading);
    for (const RuleSection::Line& line : sections.transitions.lines) {
        text.append(line.text).append("\n");
    }
    if (!sections.colors.lines.empty()) {
        text += "@COLORS\n";
        for (int state = 0; state < tree.states; ++state) {
            text += fmt::format("{} {}\n", state, fmt::join(tree.colors[state], " "));
        }
    }
    std::string names;
    for (int state = 0; state < tree.states; ++state) {
        names += tree.state_names[state].empty() ? "" : fmt::format("{} {}\n", state, tree.state_names[state]);
    }
    return names.empty() ? text : text + "@NAMES\n" + names;
}

} // namespace

bool is_rule_file(std::string_view text) {
    const std::string first = heading_of(first_content(text));
    const std::string heading = first.empty() ? implied_heading(text) : first;
    if (heading == "@rule" || heading == "@table" || heading == "@tree") {
        return true;
    }
    // From a forum it may have a few words or some markup above it, but nothing that a pattern or a scene has.
    const std::size_t start = text.substr(0, 4096).find("\n@RULE");
    return start != std::string_view::npos && text.substr(0, start).find_first_of("=$!*") == std::string_view::npos &&
           text.substr(0, start).find("\n.") == std::string_view::npos;
}

bool has_transitions(std::string_view text) {
    const auto is_of_transitions = [](std::string_view heading) { return heading == "@table" || heading == "@tree"; };
    bool found = is_of_transitions(implied_heading(text));
    while (!found && !text.empty()) {
        found = is_of_transitions(heading_of(next_line(text)));
    }
    return found;
}

std::string_view stated_rule_name(std::string_view text) {
    const std::string_view line = first_content(text);
    const std::string_view rest = heading_of(line) == "@rule" ? trimmed(line.substr(5)) : "";
    return rest.substr(0, rest.find_first_of(" \t#"));
}

bool is_table_name(std::string_view name) {
    constexpr std::string_view marks = "-_+.";
    return !name.empty() && name.size() <= longest_rule_name && !name.starts_with('.') &&
           std::ranges::all_of(name, [&](char letter) {
               const bool is_ascii = static_cast<unsigned char>(letter) < 0x80;
               return (is_ascii && std::isalnum(letter) != 0) || marks.find(letter) != std::string_view::npos;
           });
}

RuleTree read_rule_files(std::string_view rule_name, std::span<const RuleFile> files) {
    if (!is_table_name(rule_name)) {
        throw InputError(fmt::format("{}: {} cannot be a rule's name; start the file with @RULE and a name of up to {} "
                                     "letters, digits, - and _",
                                     files.front().name, in_quotes(rule_name), longest_rule_name));
    }
    RuleSections sections;
    std::ranges::for_each(files, [&](const RuleFile& file) { sections.add(file); });
    const RuleSection& transitions = sections.transitions;
    if (transitions.heading.empty()) {
        throw InputError(fmt::format("{} has no @TABLE or @TREE, so it defines no rule", files.front().name));
    }
    RuleTree tree = transitions.heading == "@TABLE" ? read_table_section(transitions) : read_tree_section(transitions);
    tree.name = rule_name;
    tree.colors = read_colors(sections.colors, tree.states);
    tree.state_names = read_state_names(sections.names, tree.states);
    tree.source = source_of(tree, sections);
    return tree;
}

RuleTree read_rule_file(std::string_view text) {
    const std::string name = fmt::format("{}.rule", printable(stated_rule_name(text).substr(0, longest_rule_name)));
    return read_rule_files(stated_rule_name(text), std::array{RuleFile{name, text}});
}

} // namespace chromalife
