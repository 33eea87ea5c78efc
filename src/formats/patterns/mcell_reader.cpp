#include "core/base/text.hpp"
#include "formats/patterns/line_kinds.hpp"
#include "formats/patterns/pattern_readers.hpp"
#include "formats/patterns/rule_lines.hpp"

#include <fmt/format.h>

namespace chromalife::io {
namespace {

constexpr std::string_view mcell_symbols = "0123456789.$ABCDEFGHIJKLMNOPQRSTUVWXabcdefghij";

/// Takes the "#L" off a line of cells.
bool take_cells_mark(std::string_view& line) {
    return take_prefix(line, "#l ") || take_prefix(line, "#l\t") ||
           (line.starts_with("#L") && made_of(line.substr(2), mcell_symbols) && take_prefix(line, "#l"));
}

/// Cells whose line has been wrapped, or has lost its mark.
bool lacks_cells_mark(std::string_view line) {
    if (line.empty() || line.starts_with('#') || is_labeled_rule(line)) {
        return false;
    }
    take_prefix(line, "l ");
    const bool is_word = line.size() > 1 && made_of(line.substr(1), "abcdefghij");
    return (has_any(line, "$.") && !has_any(line, " ")) || (made_of(line, mcell_symbols) && !is_word) ||
           (has_any(line, "$") && has_only_rle_symbols(line));
}

/// MCell stores colors as states. A state that the rule does not have is a live cell.
void scan_cells(const TextFile& file, std::string_view text, int states, const RunSink& sink) {
    Point at;
    RunLength length;
    int prefix = 0;
    while (!text.empty()) {
        std::string_view line = take_line(text);
        if (!take_cells_mark(line)) {
            continue;
        }
        for (; !line.empty(); line.remove_prefix(1)) {
            const char symbol = line[0];
            if (symbol >= 'A' && symbol <= 'X') {
                const int state = std::exchange(prefix, 0) + symbol - 'A' + 1;
                const Run run{at, length.take(), state < states ? state : 1};
                sink(run);
                at.x += run.length;
            } else if (prefix != 0) {
                file.fail(line, "expected a letter from A to X to complete the state");
            } else if (symbol >= 'a' && symbol <= 'j') {
                prefix = 24 * (symbol - 'a' + 1);
            } else if (symbol >= '0' && symbol <= '9') {
                length.add_digit(file, line);
            } else if (symbol == '.') {
                at.x += length.take();
            } else if (symbol == '$') {
                at = {0, at.y + length.take()};
            } else if (symbol != ' ') {
                file.fail(line,
                          fmt::format("{} is not a cell; expected ., a letter or $", in_quotes(line.substr(0, 1))));
            }
        }
    }
    if (length.started() || prefix != 0) {
        file.fail(text, "the file ends in the middle of a run");
    }
}

bool is_game_we_run(std::string_view game) {
    const std::string lower = lowercase(game);
    return lower == "life" || lower == "generations" || lower == "larger than life";
}

/// MCell has it by name, and as a "Rules table": three options, and then for each state the next one at ten counts.
bool is_mcell_wireworld(const std::string& rule) {
    return lowercase(rule) == "wireworld" || replaced(rule, ",", "") == "100"
                                                                        "0000000000"
                                                                        "2222222220"
                                                                        "3333333330"
                                                                        "311333333";
}

} // namespace

Pattern read_mcell(const SharedText& file, std::string_view text) {
    Pattern pattern{.name = file->name(), .format = "MCell"};
    std::optional<Size> board;
    Edges edges = Edges::dead;
    std::string_view game;
    std::string_view rule;
    std::string wrapped_rule;
    std::string_view golly_rule;
    for (std::string_view rest = text; !rest.empty();) {
        std::string_view line = take_line(rest);
        if (take_prefix(line, "#game")) {
            game = line;
        } else if (take_prefix(line, "#rule")) {
            rule = line;
            wrapped_rule += line;
        } else if (take_prefix(line, "#golly")) {
            golly_rule = line;
        } else if (take_prefix(line, "#board")) {
            const Index width = take_integer(*file, line, "the board's width", 1, max_side_2d);
            take_prefix(line, "x");
            board = {width, take_integer(*file, line, "the board's height", 1, max_side_2d)};
        } else if (take_prefix(line, "#wrap")) {
            edges = take_integer(*file, line, "#WRAP", 0, 1) == 1 ? Edges::wrap : Edges::dead;
        } else if (take_prefix(line, "#d ")) {
            pattern.title = pattern.title.empty() ? line : pattern.title;
        } else if (lacks_cells_mark(line)) {
            file->fail(line, "expected #L before a line of cells");
        }
    }
    if (golly_rule.empty() && is_mcell_wireworld(wrapped_rule)) {
        pattern.rule = parse_rule("WireWorld");
    } else if (golly_rule.empty() && !game.empty() && !is_game_we_run(game)) {
        pattern.rule_problem = fmt::format("{}: chromalife does not run the game {}; it runs Life, Generations, "
                                           "Larger than Life and WireWorld",
                                           file->place_of(game), in_quotes(game));
    } else {
        read_rule(pattern, *file, {.body = text, .own = golly_rule.empty() ? rule : golly_rule});
    }

    const int states =
        pattern.rule_problem.empty() && !pattern.has_marks ? pattern.rule.value_or(Rule{}).states : max_states;
    pattern.for_each_run = [file, text, states](const RunSink& sink) { scan_cells(*file, text, states, sink); };
    measure(pattern);
    if (board) { // MCell rounds the other way when it centers.
        pattern.grid = {*board, edges};
        pattern.position = {(board->width + 1 - pattern.size.width) / 2 - board->width / 2,
                            (board->height + 1 - pattern.size.height) / 2 - board->height / 2};
    }
    return pattern;
}

} // namespace chromalife::io
