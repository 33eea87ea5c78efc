#include "base/text.hpp"
#include "io/patterns/pattern_readers.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::io {
namespace {

bool made_of(std::string_view line, std::string_view characters) {
    return line.find_first_not_of(characters) == std::string_view::npos;
}

bool has_any(std::string_view line, std::string_view characters) {
    return line.find_first_of(characters) != std::string_view::npos;
}

bool is_plaintext_row(std::string_view line) {
    return made_of(line, ".Oo*Xx");
}

/// Cells with no header above them. Words can be made of the same letters, but hardly with a $ or ! and no space.
bool is_bare_rle(std::string_view line) {
    const std::string_view cells = line.substr(0, line.find('!'));
    const bool two_state = made_of(cells, "0123456789boBO$/ ") && has_any(cells, "boBO");
    const bool multistate = made_of(cells, "0123456789.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxybo$/");
    return two_state || (multistate && has_any(line, "$!") && has_any(cells, ".0123456789$"));
}

using Reader = Pattern (*)(const SharedText&, std::string_view);

Reader reader_for_signature(std::string_view line) {
    if (take_prefix(line, "#life")) {
        if (line.starts_with("1.05") || line.starts_with("1.06")) {
            return line.starts_with("1.05") ? read_life_105 : read_life_106;
        }
        return nullptr;
    }
    if (take_prefix(line, "#mcell")) {
        return read_mcell;
    }
    return take_prefix(line, "[m2]") ? read_macrocell : nullptr;
}

/// What the lines before any signature or header have been.
struct Preamble {
    std::vector<std::string_view> titles;
    std::optional<std::string_view> first_cells;
    std::optional<std::string_view> plaintext_comment;
    /// A "#P x y" line, or "#Life" without a version.
    std::optional<std::string_view> life_105_start;

    void note(std::string_view line) {
        if (line.starts_with('!')) {
            plaintext_comment = plaintext_comment.value_or(line);
        } else if (line.starts_with('#') && !is_drawn_with_hashes(line)) {
            const bool of_life_105 = line.starts_with("#P ") || lowercase(line) == "#life";
            life_105_start = of_life_105 ? life_105_start.value_or(line) : life_105_start;
        } else if (!first_cells && (is_plaintext_row(line) || is_bare_rle(line))) {
            first_cells = line;
        } else if (!first_cells) {
            titles.push_back(line);
        }
    }

    /// Without a header, only a line or two of plain words may be passed over. Anything else may be cells or a rule.
    void check_titles(const TextFile& file) const {
        for (const std::string_view line : titles) {
            const bool starts_as_row = line.size() > 1 && made_of(line.substr(0, 2), ".O*#");
            const bool weak_cells = !has_any(*first_cells, "$!.*") && !made_of(*first_cells, "O");
            const bool follows_comment = plaintext_comment && plaintext_comment->data() < line.data();
            if (has_any(line, "$=") || starts_as_row || weak_cells || follows_comment || titles.size() > 3) {
                file.fail(line, fmt::format("{} is not a comment, a header or a row of cells", in_quotes(line)));
            }
        }
    }
};

} // namespace

bool is_drawn_with_hashes(std::string_view line) {
    return made_of(line, ".#") && has_any(line, ".");
}

Pattern read_pattern(const std::shared_ptr<const TextFile>& file) {
    // A signature or header settles it, whatever title stands above. Failing that, the first line of cells does.
    const auto from = [&](std::string_view line) { return file->text().substr(line.data() - file->text().data()); };
    Preamble preamble;
    for (std::string_view rest = file->text(); !rest.empty();) {
        const std::string_view line = take_line(rest);
        if (const Reader reader = reader_for_signature(line)) {
            return reader(file, from(line));
        }
        if (is_rle_header(line) || is_rle3_header(line)) {
            return read_rle(file, from(line));
        }
        if (!line.empty()) {
            preamble.note(line);
        }
        if (preamble.first_cells && !line.starts_with('#') && !line.starts_with('!') && has_any(line, "$!")) {
            break; // What follows bare RLE may say anything.
        }
    }
    if (!preamble.first_cells) {
        throw InputError(
            fmt::format("{} {}; expected RLE, .cells, Life 1.05 or 1.06, MCell, macrocell, an image, a scene or "
                        "a checkpoint",
                        file->name(), trimmed(file->text()).empty() ? "is empty" : "holds no pattern"));
    }
    preamble.check_titles(*file);
    const std::string_view cells = *preamble.first_cells;
    if (!is_plaintext_row(cells) && !preamble.plaintext_comment) {
        return read_rle(file, from(cells));
    }
    if (preamble.life_105_start) {
        return read_life_105(file, preamble.titles.empty() ? file->text() : from(*preamble.life_105_start));
    }
    return read_plaintext(file, from(cells));
}

Pattern read_pattern(std::string name, std::string bytes) {
    return read_pattern(std::make_shared<const TextFile>(std::move(name), std::move(bytes)));
}

} // namespace chromalife::io
