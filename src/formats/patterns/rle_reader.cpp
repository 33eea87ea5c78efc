#include "core/base/text.hpp"
#include "formats/patterns/line_kinds.hpp"
#include "formats/patterns/pattern_readers.hpp"
#include "formats/patterns/rule_lines.hpp"

#include <fmt/format.h>

namespace chromalife::io {
namespace {

/// How the letters of a body are meant.
struct Dialect {
    /// B and O stand for b and o, and not for states 2 and 15.
    bool is_uppercase = false;
    /// The state that o stands for.
    int live_state = 1;
    bool allows_layers = false;
    /// Without a final !, words after the cells could pass for cells, so fewer letters are taken.
    bool has_end = true;
};

class BodyScanner {
public:
    BodyScanner(const TextFile& file, std::string_view body, Dialect dialect)
        : file_(file), rest_(body), dialect_(dialect) {}

    void scan(const RunSink& sink) {
        for (; !rest_.empty() && rest_[0] != '!'; rest_.remove_prefix(1)) {
            const char symbol = rest_[0];
            if (symbol >= '0' && symbol <= '9') {
                length_.add_digit(file_, rest_);
            } else if (symbol == 'b' || symbol == '.' || (symbol == 'B' && dialect_.is_uppercase)) {
                at_.x += length_.take();
            } else if (symbol == '$') {
                at_ = {0, at_.y + length_.take(), at_.z};
            } else if (symbol == '/' && dialect_.allows_layers) {
                at_ = {0, 0, at_.z + length_.take()};
            } else if (symbol == '\n' || symbol == ' ' || symbol == '\t' || symbol == '#') {
                skip_filler();
            } else {
                const int state = take_state();
                const Run run{at_, length_.take(), state};
                at_.x += run.length;
                sink(run);
            }
        }
        if (rest_.empty() && length_.started()) {
            file_.fail(rest_, "the file ends in the middle of a run");
        }
    }

private:
    /// Stops on the last character of a comment or of white space.
    void skip_filler() {
        const std::size_t end =
            std::min(rest_[0] == '#' ? rest_.find('\n') : rest_.find_first_not_of(" \t\n"), rest_.size());
        // Writers wrap lines in the middle of a count, but nothing puts a space there.
        if (length_.started() && end < rest_.size() && rest_[end] >= '0' && rest_[end] <= '9' &&
            rest_.substr(0, end).find('\n') == std::string_view::npos) {
            file_.fail(rest_.substr(end), "a count follows a count; expected b, o or $ between them");
        }
        rest_.remove_prefix(end - 1);
    }

    int take_state() {
        const auto is_state = [](char letter) { return letter >= 'A' && letter <= 'X'; };
        const char symbol = rest_[0];
        if (symbol == 'o' || (symbol == 'O' && dialect_.is_uppercase)) {
            return dialect_.live_state;
        }
        if (is_state(symbol)) {
            return symbol - 'A' + 1;
        }
        if (symbol < 'p' || symbol > 'z') {
            file_.fail(rest_, fmt::format("{} is not a cell; expected b, o, $ or !", in_quotes(rest_.substr(0, 1))));
        }
        const std::size_t next = std::min(rest_.find_first_not_of(" \t\n", 1), rest_.size());
        if (next == rest_.size() || !is_state(rest_[next]) || dialect_.is_uppercase) {
            if (symbol < 'x' || !dialect_.has_end) { // LifeWiki marks some live cells with x, y and z.
                file_.fail(rest_, fmt::format("'{}' is not a cell; expected b, o, $ or !", symbol));
            }
            return 1;
        }
        const int state = 24 * (symbol - 'p' + 1) + rest_[next] - 'A' + 1;
        if (state >= max_states) {
            file_.fail(rest_, fmt::format("state {} is past the last one, {}", state, max_states - 1));
        }
        rest_.remove_prefix(next);
        return state;
    }

    const TextFile& file_;
    std::string_view rest_;
    Dialect dialect_;
    Point at_;
    RunLength length_;
};

bool take_key(std::string_view& line, std::string_view key) {
    std::string_view rest = line;
    if (!take_prefix(rest, key) || !take_prefix(rest, "=")) {
        return false;
    }
    line = rest;
    return true;
}

/// Reads numbers with one character between them, such as "3,4" or "8x8x4".
template <std::size_t count>
std::array<Index, count> take_numbers(const TextFile& file, std::string_view& line, std::string_view separator,
                                      std::string_view what, Index low, Index high) {
    std::array<Index, count> numbers{};
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0 && !take_prefix(line, separator)) {
            file.fail(line, fmt::format("expected '{}' in {}", separator, what));
        }
        numbers[i] = take_integer(file, line, what, low, high);
    }
    return numbers;
}

void skip_word(std::string_view& line) {
    line = trimmed(line.substr(std::min(line.find_first_of(" \t"), line.size())));
}

/// Reads the title and the position.
void read_comments(Pattern& pattern, const TextFile& file, std::string_view comments) {
    while (!comments.empty()) {
        std::string_view line = take_line(comments);
        if (take_prefix(line, "#cxrle")) {
            while (!line.empty() && !take_key(line, "pos")) {
                skip_word(line);
            }
            if (!line.empty()) {
                const auto [x, y] = take_numbers<2>(file, line, ",", "the position", -max_coordinate, max_coordinate);
                pattern.position = {x, y};
            }
        } else if (take_prefix(line, "#n ")) {
            pattern.title = line;
        }
    }
}

/// Golly's grid is a cube that wraps. For any other we add the keys "grid" and "edges", which Golly ignores.
void read_rle3_line(Pattern& pattern, const TextFile& file, std::string_view line) {
    pattern.format = "RLE3";
    pattern.is_volume = true;
    std::optional<Size> size;
    Edges edges = Edges::wrap;
    Point corner;
    for (skip_word(line); !line.empty();) {
        if (take_key(line, "version")) {
            static_cast<void>(take_integer(file, line, "the version", 1, 1));
        } else if (take_key(line, "size")) {
            const Index side = take_integer(file, line, "the size", 1, max_side_3d);
            size = size.value_or(Size{side, side, side});
        } else if (take_key(line, "grid")) {
            const auto [width, height, depth] = take_numbers<3>(file, line, "x", "the grid", 1, max_side_3d);
            size = {width, height, depth};
        } else if (take_key(line, "pos")) {
            const auto [x, y, z] = take_numbers<3>(file, line, ",", "the position", 0, max_side_3d);
            corner = {x, y, z};
        } else if (take_key(line, "edges") && take_prefix(line, "dead")) {
            edges = Edges::dead;
        } else {
            skip_word(line);
        }
    }
    if (size) {
        pattern.grid = {*size, edges};
        pattern.position = {corner.x - size->width / 2, corner.y - size->height / 2, corner.z - size->depth / 2};
    }
}

/// Where cells start on the header's own line, as when a chat has joined the lines, or else the line's size.
std::size_t find_joined_cells(std::string_view rule_and_cells) {
    const std::string_view text = rule_and_cells.substr(0, rule_and_cells.find('!'));
    if (!has_any(rule_and_cells, "$!")) {
        return rule_and_cells.size();
    }
    std::size_t start = text.size();
    while (start > 0 && has_only_rle_symbols(text.substr(start - 1, 1))) {
        --start;
    }
    return std::min(text.find(' ', start), rule_and_cells.size());
}

struct Header {
    std::string_view rule;
    /// The rest of the line, if it holds cells.
    std::string_view cells;
    /// It ends in "rule =", so mail may have wrapped it.
    bool awaits_rule = false;
};

/// Reads "x = 3, y = 3, rule = B3/S23".
Header read_header(Pattern& pattern, const TextFile& file, std::string_view line) {
    if (std::string_view rest = line; take_key(rest, "x") && rest.starts_with("3D")) {
        file.fail(rest, "this is the quoted-printable source of a mail; copy the pattern from a mail reader instead");
    }
    for (const auto& [key, side] : {std::pair{"x", &Size::width}, {"y", &Size::height}, {"z", &Size::depth}}) {
        if (take_key(line, key)) {
            pattern.size.*side = take_integer(file, line, "a side", 0, max_coordinate);
            pattern.is_volume = pattern.is_volume || side == &Size::depth;
            take_prefix(line, ",");
        } else if (side == &Size::height) {
            file.fail(line, "expected 'y =', as in x = 3, y = 3, rule = B3/S23");
        }
    }
    pattern.size.depth = std::max<Index>(pattern.size.depth, 1);
    while (take_key(line, "h") || take_key(line, "v")) { // Old programs state an offset, which Golly passes over too.
        static_cast<void>(take_integer(file, line, "an offset", -max_coordinate, max_coordinate));
        take_prefix(line, ",");
    }
    if (line.empty() || (has_any(line, "$!") && is_bare_rle(line))) {
        return {.cells = line};
    }
    if (!take_key(line, "rule") && !take_key(line, "rules")) {
        file.fail(line, "expected 'rule =' or the end of the line");
    }
    const std::size_t cells = find_joined_cells(line);
    const std::string_view rule = trimmed(line.substr(0, cells));
    if (has_any(rule, "$!")) {
        file.fail(rule, "the cells follow the rule without a gap; start a new line after the rule");
    }
    return {rule.substr(0, rule.size() - (rule.ends_with(',') ? 1 : 0)), line.substr(cells), line.empty()};
}

/// Reads the header at `line`, and moves `body`, which follows that line, to the first cells. Returns the rule's text.
std::string_view take_header(Pattern& pattern, const TextFile& file, std::string_view line, std::string_view& body) {
    Header header = read_header(pattern, file, line);
    if (!header.cells.empty()) {
        body = file.text().substr(text_above(file, header.cells).size());
        return header.rule;
    }
    for (std::string_view rest = body; !rest.empty(); body = rest) {
        const std::string_view next = take_line(rest);
        if (next.empty() || next.starts_with('#') || (is_labeled_rule(next) && !next.starts_with('!'))) {
            continue;
        }
        if (!std::exchange(header.awaits_rule, false) || !names_rule(next)) {
            break;
        }
        header.rule = next;
    }
    return header.rule;
}

/// What follows the final !, which may be nothing.
std::string_view text_after_cells(std::string_view body) {
    std::size_t at = body.find('!');
    // One in a comment is not the end.
    for (std::size_t from = 0; at != std::string_view::npos;) {
        const std::size_t comment = body.substr(0, at).find('#', from);
        if (comment == std::string_view::npos) {
            return body.substr(at + 1);
        }
        from = body.find('\n', comment);
        at = from < at ? at : body.find('!', from);
    }
    return body.substr(body.size());
}

/// Warns of more cells in the text after a pattern, and returns the part that may speak of this one.
std::string_view remarks_in(Pattern& pattern, const TextFile& file, std::string_view after) {
    for (std::string_view rest = after; !rest.empty();) {
        const std::string_view line = take_line(rest);
        const bool is_pattern = starts_pattern(line) || (looks_like_cells(line) && !is_coordinate_pair(line));
        if (is_pattern) {
            warn(pattern, fmt::format("{}: another pattern is left out; only the cells before the first ! are read",
                                      file.place_of(line)));
            return after.substr(0, 0); // A rule between the two may be either's.
        }
    }
    return after;
}

bool is_shouted(std::string_view body) {
    bool has_o = false;
    while (!body.empty()) {
        const std::string_view line = take_line(body);
        const std::string_view cells = line.substr(0, line.find_first_of("#!"));
        if (cells.find_first_not_of("0123456789BO$/ \t") != std::string_view::npos) {
            return false;
        }
        has_o = has_o || cells.find('O') != std::string_view::npos;
        if (line.substr(cells.size()).starts_with('!')) {
            break;
        }
    }
    return has_o;
}

} // namespace

Pattern read_rle(const SharedText& file, std::string_view text) {
    Pattern pattern{.name = file->name(), .format = "RLE"};
    if (std::string_view rest = text; signature_of(rest.substr(0, rest.find('\n'))) == Signature::rle3) {
        read_rle3_line(pattern, *file, take_line(rest));
        text = rest;
    }
    std::string_view body = text;
    std::string_view line = take_line(body);
    while (!body.empty() && (line.empty() || line[0] == '#')) {
        line = take_line(body);
    }
    read_comments(pattern, *file, text_above(*file, line));
    std::string_view rule;
    Dialect dialect;
    if (signature_of(line) == Signature::rle) {
        rule = take_header(pattern, *file, line, body);
    } else {
        body = text;
        dialect.allows_layers = true;
    }
    const std::string_view after = text_after_cells(body);
    read_rule(pattern, *file,
              {.body = text.substr(0, text.size() - after.size()),
               .own = rule,
               .after = remarks_in(pattern, *file, after),
               .r_may_be_position = true});
    pattern.is_volume = pattern.is_volume || (pattern.rule && pattern.rule->dimensions() == 3);
    dialect.allows_layers = dialect.allows_layers || pattern.is_volume;
    dialect.is_uppercase = !pattern.has_marks && pattern.table_rule.empty() &&
                           pattern.rule.value_or(Rule{}).states == 2 && is_shouted(body);

    dialect.live_state = pattern.rule ? pattern.rule->live_state() : 1;
    dialect.has_end = body.find('!') != std::string_view::npos;

    const Size stated = pattern.size;
    pattern.for_each_run = [file, body, dialect](const RunSink& sink) { BodyScanner(*file, body, dialect).scan(sink); };
    measure(pattern);
    if (!dialect.has_end && stated.depth == 1 && pattern.occupied.end().y < stated.height) {
        warn(pattern, fmt::format("{} has no final ! and only {} of its {} rows, so it may be cut short", pattern.name,
                                  pattern.occupied.end().y, stated.height));
    }
    if (pattern.is_volume && !pattern.rule && pattern.rule_problem.empty()) {
        pattern.rule = parse_rule("3D5..7/6"); // Golly's default.
    }
    return pattern;
}

} // namespace chromalife::io
