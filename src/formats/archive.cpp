#include "formats/archive.hpp"

#include "core/base/text.hpp"
#include "formats/foreign_formats.hpp"
#include "formats/patterns/embedded_rule.hpp"
#include "formats/streams/input.hpp"
#include "formats/table_search.hpp"
#include "formats/zip_file.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::io {
namespace {

constexpr std::uint64_t max_unzipped_bytes = 256 << 20;

struct ZipMember : ZipFile::Entry {
    [[nodiscard]] std::string file_name() const { return path.substr(path.rfind('/') + 1); }
    [[nodiscard]] bool ends_in(std::initializer_list<std::string_view> endings) const {
        return std::ranges::any_of(endings, [lower = lowercase(path)](auto ending) { return lower.ends_with(ending); });
    }
    [[nodiscard]] bool is_table() const { return has_table_extension(path); }
    [[nodiscard]] bool is_rule() const { return is_table() || ends_in({".colors"}); }
    [[nodiscard]] bool is_named_as_pattern() const {
        return ends_in({".rle", ".rle3", ".mc", ".mcl", ".lif", ".life", ".l", ".cells", ".gz"});
    }
    [[nodiscard]] bool may_be_pattern() const {
        return !is_rule() &&
               !ends_in({".lua", ".py", ".pl", ".htm", ".html", ".txt", ".doc", ".md", ".pdf", ".png", ".gif", ".jpg",
                         ".icons"}) &&
               lowercase(file_name()).find("readme") == std::string::npos;
    }
};

class ZipReader {
public:
    ZipReader(const std::string& name, std::string_view bytes) : name_(name), file_(name, bytes) {}

    /// Without folders and hidden files.
    std::vector<ZipMember> members() {
        std::vector<ZipMember> all;
        for (const ZipFile::Entry& entry : file_.entries()) {
            ZipMember member{entry};
            member.path = replaced(printable(member.path), "\\", "/");
            if (!member.file_name().empty() && !member.file_name().starts_with('.')) {
                all.push_back(std::move(member));
            }
        }
        return all;
    }

    std::shared_ptr<const TextFile> text_of(const ZipMember& member) {
        if (member.bytes > max_unzipped_bytes - unzipped_bytes_) {
            throw InputError(
                fmt::format("{} unpacks to {} or more, which is past the limit of {}", name_,
                            format_bytes(static_cast<double>(member.bytes) + static_cast<double>(unzipped_bytes_)),
                            format_bytes(max_unzipped_bytes)));
        }
        unzipped_bytes_ += member.bytes;
        std::string bytes = file_.unpack(member);
        const std::string name = fmt::format("{}/{}", name_, member.path);
        if (!member.is_rule()) { // A pattern may be gzipped in its turn.
            Input input(name, std::move(bytes));
            refuse_foreign_format(name, input.peek(4096));
            bytes = input.read_rest(max_unzipped_bytes);
        }
        return std::make_shared<const TextFile>(name, std::move(bytes));
    }

private:
    std::string name_;
    ZipFile file_;
    std::uint64_t unzipped_bytes_ = 0;
};

ZipMember choose_member(const std::string& name, const std::vector<ZipMember>& members, const std::string& wanted) {
    if (const auto found = std::ranges::find(members, wanted, &ZipMember::path); found != members.end()) {
        return *found;
    }
    const auto those = [&](bool (ZipMember::*test)() const) {
        std::vector<ZipMember> chosen;
        std::ranges::copy_if(members, std::back_inserter(chosen), test);
        return chosen;
    };
    std::vector<ZipMember> choices = those(&ZipMember::may_be_pattern);
    if (const std::vector<ZipMember> named = those(&ZipMember::is_named_as_pattern); named.size() == 1) {
        choices = named;
    } else if (choices.empty()) {
        choices =
            those(std::ranges::any_of(members, &ZipMember::is_table) ? &ZipMember::is_table : &ZipMember::is_rule);
    }
    if (choices.empty()) {
        throw InputError(fmt::format("{} holds no pattern or rule, and chromalife runs no scripts", name));
    }
    if (choices.size() == 1 && wanted.empty()) {
        return choices[0];
    }
    constexpr std::size_t most_listed = 12;
    std::vector<std::string_view> paths;
    for (const ZipMember& choice : std::span(choices).first(std::min(choices.size(), most_listed))) {
        paths.push_back(choice.path);
    }
    const std::string more = fmt::format("one of {} more", choices.size() - paths.size());
    paths.resize(paths.size() + (choices.size() > most_listed ? 1 : 0), more);
    throw InputError(fmt::format("{} holds {}; give {}/NAME, where NAME is {}", name,
                                 wanted.empty() ? "several files" : fmt::format("no {}", in_quotes(wanted)), name,
                                 alternatives(paths)));
}

} // namespace

bool is_zip(std::string_view first_bytes) {
    return first_bytes.starts_with("PK\3\4") || first_bytes.starts_with("PK\5\6");
}

std::filesystem::path archive_around(const std::filesystem::path& path) {
    std::error_code ignored;
    for (auto outer = path.parent_path(); outer.has_relative_path(); outer = outer.parent_path()) {
        if (std::filesystem::is_regular_file(outer, ignored)) {
            return outer;
        }
    }
    return {};
}

std::variant<Pattern, HeldRuleFile> read_zip(const std::string& name, std::string_view bytes,
                                             const std::string& member) {
    ZipReader zip(name, bytes);
    const std::vector<ZipMember> members = zip.members();
    const ZipMember chosen = choose_member(name, members, member);
    const std::shared_ptr<const TextFile> text = zip.text_of(chosen);
    std::vector<HeldRuleFile> others;
    for (const ZipMember& other : members) {
        if (other.is_rule() && other.path != chosen.path) {
            others.push_back({other.file_name(), zip.text_of(other)});
        }
    }
    if (chosen.is_rule() && !has_pattern_beside_rule(text)) {
        return HeldRuleFile{chosen.file_name(), text, std::move(others)};
    }
    Pattern pattern = read_pattern(text);
    pattern.rule_files.insert(pattern.rule_files.end(), others.begin(), others.end());
    return pattern;
}

} // namespace chromalife::io
