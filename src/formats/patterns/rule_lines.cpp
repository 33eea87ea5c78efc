#include "formats/patterns/rule_lines.hpp"

#include "core/base/text.hpp"
#include "core/rules/rule_tree.hpp"
#include "formats/patterns/line_kinds.hpp"
#include "formats/patterns/pattern_readers.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::io {
namespace {

/// How surely a line means to set the rule.
enum class Certainty {
    stated,
    /// In a comment, or without a label.
    remark,
    /// Such as "12/25", which may as well be a date.
    unsure,
};

struct RuleLine {
    std::string_view text;
    Certainty standing;
};

/// A word with the shape of B36/S23, b36s23, R2,C2,S5,B4, 3D4/5 or a MAP, whether or not it is a valid one.
bool is_written_rule(std::string_view word) {
    if (word.size() < 3 || has_any(word, " \t$!")) {
        return false;
    }
    const std::string lower = lowercase(word);
    if (lower.starts_with("map") || lower.starts_with("3d")) {
        return lower[0] == 'm' ? word.size() >= 3 + 86
                               : has_any(word, "/") && made_of(lower.substr(2, 1), decimal_digits);
    }
    if (!made_of(lower.substr(0, 1), "bsrg") || !made_of(lower.substr(1, 1), "0123456789/") || !has_any(lower, "b") ||
        !has_any(lower, "s")) {
        return false;
    }
    return has_any(word, "/,") || made_of(word, "BS0123456789") || made_of(word, "bs0123456789acdefghijknqrtwyz-");
}

/// Survival and birth without letters, as in 23/36.
bool is_digit_rule(std::string_view word) {
    const auto ascends = [](std::string_view counts) {
        return !counts.empty() && made_of(counts, "012345678") &&
               std::ranges::adjacent_find(counts, std::greater_equal{}) == counts.end();
    };
    const std::size_t slash = word.find('/');
    return word.size() > 3 && slash != std::string_view::npos && ascends(word.substr(0, slash)) &&
           ascends(word.substr(slash + 1));
}

/// Markdown's bullets and bold type.
std::string_view without_emphasis(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of("*- \t"), text.size()));
    return text.substr(0, text.size() - (text.ends_with("**") ? 2 : 0));
}

/// The rule in "B36/S23.", "B36/S23 (HighLife)" or "HighLife (B36/S23)".
std::string_view without_prose(std::string_view text) {
    text.remove_suffix(text.size() > 1 && (text.ends_with('.') || text.ends_with(',')) ? 1 : 0);
    const std::size_t open = text.find('(');
    if (open == 0 || open == std::string_view::npos || !text.ends_with(')')) {
        return text;
    }
    const std::string_view outside = trimmed(text.substr(0, open));
    const std::string_view inside = trimmed(text.substr(open + 1, text.size() - open - 2));
    return is_written_rule(inside) && !has_any(outside, "/") ? inside : outside;
}

std::optional<RuleLine> labeled_rule(std::string_view line) {
    if (line.empty() || !made_of(line.substr(0, 1), "#!Rr*-")) {
        return std::nullopt;
    }
    const auto found = [&](Certainty standing) {
        return line.empty() ? std::nullopt : std::optional(RuleLine{without_prose(line), standing});
    };
    if (take_prefix(line, "#r ") || take_prefix(line, "#r\t") || take_prefix(line, "#r:")) {
        return found(Certainty::stated);
    }
    if (std::string_view rest = line; take_prefix(rest, "#r") && (is_written_rule(rest) || is_digit_rule(rest))) {
        return RuleLine{rest, Certainty::stated};
    }
    const bool is_prose = take_prefix(line, "#c ") || take_prefix(line, "#d ");
    const bool has_hash = line.starts_with('#');
    const bool is_directive = !is_prose && (take_prefix(line, "#") || take_prefix(line, "!"));
    line = without_emphasis(line);
    const std::string label = lowercase(line.substr(0, line.find_first_of(" \t:=*")));
    if (label != "rule" && label != "rules" && label != "rulestring") {
        return (is_prose || is_directive) && is_written_rule(line) ? found(Certainty::remark) : std::nullopt;
    }
    line = without_emphasis(line.substr(label.size()));
    if (take_prefix(line, ":") || take_prefix(line, "=")) {
        line = without_emphasis(line);
        return found(is_prose || (is_directive && label == "rules") ? Certainty::remark : Certainty::stated);
    }
    // "#RULE HighLife" names one, and "!Rule 110" is a title.
    const bool is_named = is_directive && has_hash && label == "rule" && !made_of(line, decimal_digits);
    return is_named || is_written_rule(line) || is_digit_rule(line) ? found(Certainty::remark) : std::nullopt;
}

std::optional<RuleLine> any_rule(std::string_view line) {
    if (const auto labeled = labeled_rule(line)) {
        return labeled;
    }
    line.remove_suffix(line.ends_with(':') ? 1 : 0);
    if (const std::string_view word = without_prose(without_emphasis(line)); is_written_rule(word)) {
        return RuleLine{word, Certainty::remark};
    }
    return is_digit_rule(line) ? std::optional(RuleLine{line, Certainty::unsure}) : std::nullopt;
}

std::optional<RuleString> parse_if_valid(std::string_view text) {
    try {
        return parse_rule_string(text);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// Such as "see below", after "Rule:".
bool is_sentence(std::string_view text) {
    return has_any(text, " ") && !is_written_rule(text.substr(0, text.find(' '))) && !parse_if_valid(text);
}

/// The different spellings in a file, by their standing.
class RuleTexts {
public:
    RuleTexts(const TextFile& file, const RulePlaces& places) : file_(file) {
        if (!places.own.empty()) {
            add({places.own, Certainty::stated});
        }
        const auto search = [&](std::string_view text, auto find, Certainty at_best) {
            while (!text.empty()) {
                if (const auto line = find(take_line(text));
                    line && !(places.r_may_be_position && is_coordinate_pair(line->text))) {
                    add({line->text, std::max(line->standing, at_best)});
                }
            }
        };
        search(text_above(file, places.body), any_rule, Certainty::stated);
        search(places.body, labeled_rule, Certainty::stated);
        search(places.after, any_rule, Certainty::remark);
        std::erase_if(texts_[static_cast<std::size_t>(Certainty::remark)], is_sentence);
    }

    [[nodiscard]] std::span<const std::string_view> of(Certainty standing) const {
        return texts_[static_cast<std::size_t>(standing)];
    }

private:
    /// A wide rule takes a while to read.
    static constexpr std::size_t max_texts = 8;

    void add(RuleLine line) {
        std::vector<std::string_view>& texts = texts_[static_cast<std::size_t>(line.standing)];
        if (std::ranges::find(texts, line.text) != texts.end()) {
            return;
        }
        if (texts.size() < max_texts) {
            texts.push_back(line.text);
        } else if (line.standing == Certainty::stated) {
            file_.fail(line.text, fmt::format("the file names more than {} rules; keep one", max_texts));
        }
    }

    const TextFile& file_;
    std::array<std::vector<std::string_view>, 3> texts_;
};

void use_rule(Pattern& pattern, const TextFile& file, std::string_view text) {
    if (table_name_in(text) || nickname_in(text)) {
        pattern.table_rule = text;
        pattern.table_place = file.place_of(text);
    }
    try {
        const RuleString parsed = parse_rule_string(text);
        pattern.rule = parsed.rule;
        pattern.grid = parsed.grid ? parsed.grid : pattern.grid;
        pattern.has_marks = parsed.names_marks;
        return;
    } catch (const InputError& error) {
        pattern.rule_problem = fmt::format("{}: {}", file.place_of(text), error.what());
    }
    // Under another rule, the file's grid still holds if it is one that we run.
    const auto plain = parse_if_valid(fmt::format("Life{}", text.substr(std::min(text.find(':'), text.size()))));
    if (!plain || plain->grid) {
        pattern.grid = plain ? plain->grid : std::nullopt;
    }
}

/// Whether two rules differ in their marks at most.
bool move_alike(const Rule& one, const Rule& other) {
    const auto unmarked = [](const Rule& rule) {
        return rule.has_marks() ? parse_rule(rule.table()->unmarked_rule) : rule;
    };
    return unmarked(one) == unmarked(other);
}

/// Uses the first of `texts`, which the others may add a grid or a suffix to, but not contradict.
void use_rules(Pattern& pattern, const TextFile& file, std::span<const std::string_view> texts) {
    use_rule(pattern, file, texts[0]);
    for (std::size_t i = 1; i < texts.size() && pattern.rule; ++i) {
        const auto other = parse_if_valid(texts[i]);
        if (other && move_alike(other->rule, *pattern.rule) &&
            (!other->grid || !pattern.grid || other->grid == pattern.grid)) {
            pattern.grid = other->grid ? other->grid : pattern.grid;
            pattern.rule = other->rule.states > pattern.rule->states ? other->rule : pattern.rule;
            pattern.has_marks = pattern.has_marks || other->names_marks;
        } else if (!is_sentence(texts[i])) {
            pattern.rule.reset();
            pattern.table_rule.clear();
            pattern.rule_problem =
                fmt::format("{}: the file names two rules, {} and {}; remove one, or choose with --rule",
                            file.place_of(texts[i]), in_quotes(texts[i]), in_quotes(texts[0]));
        }
    }
}

} // namespace

bool names_rule(std::string_view line) {
    return any_rule(line).has_value();
}

bool is_labeled_rule(std::string_view line) {
    return labeled_rule(line).has_value();
}

void warn_of_mentioned_rule(Pattern& pattern, const TextFile& file) {
    constexpr std::size_t most_prose = 1 << 16;
    const auto is_other_rule = [](std::string_view text) {
        const auto parsed = parse_if_valid(text);
        return parsed && parsed->rule != Rule{};
    };
    for (std::string_view rest = file.text().substr(0, most_prose); !rest.empty();) {
        const std::string_view line = take_line(rest);
        std::string_view found = !has_any(line, "0123456789/$!#") && line.size() > 3 && is_other_rule(line) ? line : "";
        for (std::string_view word : split(line, ' ')) {
            word.remove_prefix(std::min(word.find_first_not_of("(*`\""), word.size()));
            word = word.substr(0, word.find_last_not_of(".,:;!?)*`\"") + 1);
            found = has_any(word, "/") && is_written_rule(word) && is_other_rule(word) ? word : found;
        }
        if (!found.empty()) {
            warn(pattern, fmt::format("{}: {} is mentioned, but the file states no rule; add --rule if it is meant",
                                      file.place_of(found), in_quotes(found)));
            return;
        }
    }
}

void read_rule(Pattern& pattern, const TextFile& file, const RulePlaces& places) {
    const RuleTexts texts(file, places);
    const auto stated = texts.of(Certainty::stated);
    const auto remarks = texts.of(Certainty::remark);
    if (!stated.empty()) {
        use_rules(pattern, file, stated);
        const auto other = std::ranges::find_if(remarks, [&](std::string_view text) {
            const auto parsed = parse_if_valid(text);
            return parsed && pattern.rule && !move_alike(parsed->rule, *pattern.rule);
        });
        if (other != remarks.end()) {
            warn(pattern, fmt::format("{}: a remark names rule {}, but the file's rule is {}", file.place_of(*other),
                                      in_quotes(*other), in_quotes(stated[0])));
        }
        return;
    }
    if (!remarks.empty()) {
        use_rules(pattern, file, remarks);
        if (pattern.rule.value_or(Rule{}) != Rule{}) {
            warn(pattern, fmt::format("{}: the file states no rule, so this remark's {} is taken",
                                      file.place_of(remarks[0]), in_quotes(remarks[0])));
        }
        return;
    }
    for (const std::string_view text : texts.of(Certainty::unsure)) {
        if (parse_rule(text) != Rule{}) {
            pattern.rule_problem = fmt::format("{0}: {1} may be a rule or a title; write 'Rule: {2}', or remove it",
                                               file.place_of(text), in_quotes(text), text);
        }
    }
}

} // namespace chromalife::io
