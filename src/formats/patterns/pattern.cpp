#include "core/base/text.hpp"
#include "formats/patterns/apgcode.hpp"
#include "formats/patterns/embedded_rule.hpp"
#include "formats/patterns/line_kinds.hpp"
#include "formats/patterns/markup.hpp"
#include "formats/patterns/message.hpp"
#include "formats/patterns/pattern_readers.hpp"
#include "formats/patterns/rule_lines.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace chromalife::io {
namespace {

using Reader = Pattern (*)(const SharedText&, std::string_view);

Reader reader_for(Signature signature) {
    switch (signature) {
    case Signature::life_105:
        return read_life_105;
    case Signature::life_106:
        return read_life_106;
    case Signature::mcell:
        return read_mcell;
    case Signature::macrocell:
        return read_macrocell;
    case Signature::rle:
    case Signature::rle3:
        return read_rle;
    case Signature::none:
        break;
    }
    return nullptr;
}

[[noreturn]] void fail_as_mistyped(const TextFile& file, std::string_view line) {
    file.fail(line, fmt::format("{} looks like cells but is no row of . and O, nor RLE; mend it, or put '# ' before it "
                                "if it is a title",
                                in_quotes(line)));
}

/// What the lines before any signature or header have been.
struct Preamble {
    std::vector<std::string_view> titles;
    std::optional<std::string_view> first_cells;
    /// The first line that cannot be a title.
    std::optional<std::string_view> sure_cells;
    std::optional<std::string_view> plaintext_comment;
    /// A "#P x y" line, or "#Life" without a version.
    std::optional<std::string_view> life_105_start;

    void note(std::string_view line) {
        if (!sure_cells && looks_like_cells(line)) {
            sure_cells = line;
        }
        if (line.starts_with('!')) {
            plaintext_comment = plaintext_comment.value_or(line);
        } else if (is_comment(line)) {
            const bool of_life_105 = line.starts_with("#P ") || lowercase(line) == "#life";
            life_105_start = of_life_105 ? life_105_start.value_or(line) : life_105_start;
        } else if (!first_cells && !names_rule(line)) {
            if (is_plaintext_row(line) || is_bare_rle(line) || (life_105_start && is_coordinate_pair(line))) {
                first_cells = line;
            } else {
                titles.push_back(line);
            }
        }
    }

    /// Without a header, only a line or two of plain words may be passed over. Anything else may be cells or a rule.
    void check_titles(const TextFile& file, std::string_view cells) const {
        const bool weak_cells = !has_any(cells, "$!.*") && !made_of(cells, "O");
        for (const std::string_view line : titles) {
            const bool starts_as_row = line.size() > 1 && made_of(line.substr(0, 2), ".O*#");
            if (starts_as_row || may_be_cells(line, cells)) {
                fail_as_mistyped(file, line);
            }
            const bool follows_comment = plaintext_comment && plaintext_comment->data() < line.data();
            if (has_any(line, "$=") || weak_cells || follows_comment || titles.size() > 3) {
                file.fail(line, fmt::format("{} is not a comment, a header or a row of cells; mend it, or put '# ' "
                                            "before it if it is a remark",
                                            in_quotes(line)));
            }
        }
    }
};

std::string_view text_from(const TextFile& file, std::string_view line) {
    return file.text().substr(text_above(file, line).size());
}

/// Whether a text whose first line passes for RLE is rather a drawing, whose rows RLE would run together.
bool is_mistyped_drawing(std::string_view text) {
    const bool has_row_ends = has_any(text, "$!/");
    const std::string_view first = take_line(text);
    const bool has_runs = has_any(first, "0123456789b");
    if (!has_row_ends) {
        return !trimmed(text).empty() || (has_any(first, " ") && !has_runs);
    }
    const std::string_view second = take_line(text);
    return !has_runs && !second.empty() && is_plaintext_row(second);
}

/// An apgcode often serves as a title, so it is the pattern only where no other cells are.
Pattern read_lone_apgcode(const SharedText& file, Preamble preamble) {
    const std::string_view code = *std::ranges::find_if(preamble.titles, is_apgcode);
    std::erase_if(preamble.titles, [&](std::string_view line) { return line == code; });
    if (const auto other = std::ranges::find_if(preamble.titles, is_apgcode); other != preamble.titles.end()) {
        file->fail(*other, "this is a second apgcode; give one at a time");
    }
    for (const std::string_view line : preamble.titles) {
        if (line.data() > code.data() && !has_any(line, " \t")) {
            file->fail(line, fmt::format("{} may be the rest of the apgcode; join the lines, or put '# ' before it if "
                                         "it is a remark",
                                         in_quotes(line)));
        }
    }
    preamble.check_titles(*file, ".O");
    return read_apgcode(file, text_from(*file, code));
}

Pattern read_without_signature(const SharedText& file, Preamble preamble) {
    if (const auto comment = preamble.plaintext_comment;
        comment && (!preamble.first_cells || comment->data() < preamble.first_cells->data()) &&
        is_dblife(text_from(*file, *comment))) {
        std::erase_if(preamble.titles, [&](std::string_view line) { return line.data() > comment->data(); });
        preamble.check_titles(*file, ".O");
        return read_dblife(file, text_from(*file, *comment));
    }
    if (!preamble.first_cells && preamble.sure_cells && is_coordinate_pair(*preamble.sure_cells)) {
        file->fail(*preamble.sure_cells, "a list of coordinates needs the line '#Life 1.06' above it");
    }
    if (!preamble.first_cells && std::ranges::any_of(preamble.titles, is_apgcode)) {
        return read_lone_apgcode(file, std::move(preamble));
    }
    if (!preamble.first_cells) {
        throw InputError(fmt::format("{} {}; expected RLE, .cells, Life 1.05 or 1.06, dblife, MCell, macrocell, an "
                                     "apgcode, a zip, a rule table, Lenia's JSON, an image, a scene or a checkpoint",
                                     file->name(), trimmed(file->text()).empty() ? "is empty" : "holds no pattern"));
    }
    const std::string_view cells = *preamble.first_cells;
    preamble.check_titles(*file, cells);
    if (!is_plaintext_row(cells) && !is_coordinate_pair(cells) && !preamble.plaintext_comment) {
        if (is_mistyped_drawing(text_from(*file, cells))) {
            fail_as_mistyped(*file, cells);
        }
        return read_rle(file, text_from(*file, cells));
    }
    if (const auto start = preamble.life_105_start) {
        return read_life_105(file, text_from(*file, start->data() < cells.data() ? *start : cells));
    }
    return read_plaintext(file, text_from(*file, cells));
}

/// A signature or header settles the format, whatever title stands above. Failing that, the first line of cells does.
Pattern read_clean(const SharedText& file) {
    Preamble preamble;
    for (std::string_view rest = file->text(); !rest.empty();) {
        const std::string_view line = take_line(rest);
        if (const Reader reader = reader_for(signature_of(line))) {
            if (const auto cells = preamble.sure_cells) {
                file->fail(*cells, fmt::format("{} looks like cells but stands above the header; move it below, or put "
                                               "'# ' before it if it is a remark",
                                               in_quotes(*cells)));
            }
            return reader(file, text_from(*file, line));
        }
        if (!line.empty()) {
            preamble.note(line);
        }
        if (preamble.first_cells && !line.starts_with('#') && !line.starts_with('!') && has_any(line, "$!")) {
            break; // What follows bare RLE may say anything.
        }
    }
    return read_without_signature(file, std::move(preamble));
}

} // namespace

bool opens_as_pattern(std::string_view text) {
    const auto take_content = [&] {
        std::string_view line;
        while (!text.empty() && (line.empty() || (is_comment(line) && !starts_pattern(line)))) {
            line = take_line(text);
        }
        return line;
    };
    const std::string_view first = take_content();
    const std::string_view second = take_content();
    const bool is_bare_rule = is_labeled_rule(first) && !has_any(first, "\"'");
    const bool is_no_setting = starts_pattern(second) || (!second.empty() && !has_any(second, "=["));
    return starts_with_tag(first) || (is_bare_rule && is_no_setting);
}

Pattern read_pattern(const std::shared_ptr<const TextFile>& file) {
    SplitPattern parts = split_off_rule(file);
    const Excerpt excerpt = pattern_in_message(parts.pattern);
    Pattern pattern = read_clean(excerpt.file);
    pattern.rule_files = std::move(parts.rule_files);
    if (const bool states_rule = pattern.rule || !pattern.rule_problem.empty();
        !states_rule && !pattern.rule_files.empty()) {
        pattern.table_rule = std::filesystem::path(pattern.rule_files.front().name).stem().string();
        pattern.table_place = pattern.name;
    } else if (!states_rule) {
        warn_of_mentioned_rule(pattern, *parts.pattern);
    }
    if (!excerpt.warning.empty()) {
        warn(pattern, excerpt.warning);
    }
    return pattern;
}

Pattern read_pattern(std::string name, std::string bytes) {
    return read_pattern(std::make_shared<const TextFile>(std::move(name), std::move(bytes)));
}

} // namespace chromalife::io
