#include "formats/patterns/message.hpp"

#include "core/base/text.hpp"
#include "formats/patterns/apgcode.hpp"
#include "formats/patterns/line_kinds.hpp"
#include "formats/patterns/markup.hpp"
#include "formats/patterns/rule_lines.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::io {
namespace {

/// How surely a part of a message is its pattern. The writer's own comes before one that is quoted.
enum class Evidence { none, apgcode, letters_of_cells, cells, quoted_header, header };

struct Candidate {
    std::size_t part = 0;
    Evidence evidence = Evidence::none;
    /// The line that shows it.
    std::string_view line;
};

Evidence evidence_in(std::string_view line, bool is_quoted) {
    if (starts_pattern(line)) {
        return is_quoted ? Evidence::quoted_header : Evidence::header;
    }
    if (looks_like_cells(line)) {
        return Evidence::cells;
    }
    if (is_apgcode(line)) {
        return Evidence::apgcode;
    }
    return !line.empty() && (is_plaintext_row(line) || is_bare_rle(line)) ? Evidence::letters_of_cells : Evidence::none;
}

Candidate likeliest(const PlainText& plain) {
    Candidate best;
    for (std::size_t part = 0; part < plain.parts.size() && best.evidence != Evidence::header; ++part) {
        for (std::string_view rest = plain.part(part); !rest.empty() && best.evidence != Evidence::header;) {
            const std::string_view line = take_line(rest);
            const Evidence evidence = evidence_in(line, plain.parts[part].is_quoted);
            if (evidence > best.evidence) {
                best = {part, evidence, line};
            }
            if (evidence == Evidence::cells && has_any(line, "!") && !plain.parts[part].is_quoted) {
                return best; // As in a clean file, what follows the end of RLE is a remark.
            }
        }
    }
    return best;
}

/// Whether `text` is RLE with its final !.
bool is_finished(std::string_view text) {
    while (!text.empty()) {
        if (const std::string_view line = take_line(text); !line.starts_with('#') && has_any(line, "!")) {
            if (line == "!" || !line.starts_with('!')) {
                return true;
            }
        }
    }
    return false;
}

/// The first line in `text` that must not be passed over in silence.
std::optional<std::string_view> find_stray_cells(std::string_view text, const Candidate& chosen, bool is_strict) {
    while (!text.empty()) {
        const std::string_view line = take_line(text);
        const bool is_mcell_row = line.starts_with("#L ");
        if (starts_pattern(line) || looks_like_cells(line) || is_mcell_row) {
            return line;
        }
        // A sentence's last mark may follow a block.
        if (is_strict && !made_of(line, ".,:;?!)") && !is_comment(line) && !names_rule(line) &&
            (may_be_cells(line, chosen.line) || line.find("rule =") != std::string_view::npos)) {
            return line;
        }
    }
    return std::nullopt;
}

/// Appends as many lines as `text` has, and one more if it ends in a line that is kept.
void append_rule_lines(std::string& kept, std::string_view text, bool are_wanted) {
    while (!text.empty()) {
        const bool has_end = has_any(text, "\n");
        const std::string_view line = take_line(text);
        if (are_wanted && (names_rule(line) || line.starts_with("#CXRLE"))) {
            kept.append(kept.empty() || kept.ends_with('\n') ? "" : "\n").append(line).append("\n");
        } else if (has_end) {
            kept += '\n';
        }
    }
}

} // namespace

Excerpt pattern_in_message(const std::shared_ptr<const TextFile>& file) {
    if (!may_have_markup(file->text())) {
        return {file};
    }
    PlainText plain = without_markup(file->text());
    const Candidate chosen = plain.parts.size() > 1 ? likeliest(plain) : Candidate{};
    if (chosen.evidence == Evidence::none) {
        return {plain.text == file->text() ? file
                                           : std::make_shared<const TextFile>(file->name(), std::move(plain.text))};
    }

    const auto number_of = [&](std::string_view line) {
        return std::count(plain.text.begin(), plain.text.begin() + (line.data() - plain.text.data()), '\n') + 1;
    };
    const bool finished = is_finished(plain.part(chosen.part));
    std::string kept;
    std::string warning;
    for (std::size_t part = 0; part < plain.parts.size(); ++part) {
        const std::string_view text = plain.part(part);
        if (part == chosen.part) {
            kept += text;
            continue;
        }
        const bool is_set_apart = part < chosen.part ? chosen.evidence > Evidence::cells : finished;
        const auto stray = find_stray_cells(text, chosen, !is_set_apart);
        const bool may_be_left_out = finished && is_set_apart && (part > chosen.part || plain.parts[part].is_quoted);
        if (stray && !may_be_left_out) {
            throw InputError(fmt::format("{}:{}: {} looks like part of a pattern, but lies outside the one at line {}; "
                                         "put it there, or remove it",
                                         file->name(), number_of(*stray), in_quotes(*stray), number_of(chosen.line)));
        }
        if (stray && warning.empty()) {
            warning = fmt::format("{}:{}: another pattern is left out; only the one at line {} is read", file->name(),
                                  number_of(*stray), number_of(chosen.line));
        }
        append_rule_lines(kept, text, !stray && (part < chosen.part || warning.empty()));
    }
    return {std::make_shared<const TextFile>(file->name(), std::move(kept)), std::move(warning)};
}

} // namespace chromalife::io
