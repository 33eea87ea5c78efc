#include "formats/archive.hpp"

#include "core/base/text.hpp"
#include "formats/foreign_formats.hpp"
#include "formats/patterns/embedded_rule.hpp"
#include "formats/streams/input.hpp"
#include "formats/table_search.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>
#include <minizip/unzip.h>

namespace chromalife::io {
namespace {

constexpr std::uint64_t max_unzipped_bytes = 256 << 20;
constexpr std::size_t max_zip_members = 20'000;

struct ZipMember {
    std::string path;
    std::uint64_t bytes;
    unz64_file_pos position;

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

/// Bytes in memory, as the file that minizip reads.
struct ZipStream {
    std::string_view bytes;
    std::uint64_t position = 0;

    static ZipStream& of(voidpf stream) { return *static_cast<ZipStream*>(stream); }

    zlib_filefunc64_def functions() {
        zlib_filefunc64_def all{};
        all.opaque = this;
        all.zopen64_file = [](voidpf self, const void*, int) { return self; };
        all.zread_file = [](voidpf self, voidpf, void* buffer, uLong count) {
            const std::size_t copied = of(self).bytes.copy(static_cast<char*>(buffer), count, of(self).position);
            of(self).position += copied;
            return static_cast<uLong>(copied);
        };
        all.ztell64_file = [](voidpf self, voidpf) -> ZPOS64_T { return of(self).position; };
        all.zseek64_file = [](voidpf self, voidpf, ZPOS64_T offset, int origin) {
            ZipStream& stream = of(self);
            offset += origin == ZLIB_FILEFUNC_SEEK_END ? stream.bytes.size() : 0;
            offset += origin == ZLIB_FILEFUNC_SEEK_CUR ? stream.position : 0;
            stream.position = std::min<std::uint64_t>(offset, stream.bytes.size());
            return stream.position == offset ? 0L : -1L;
        };
        all.zclose_file = all.zerror_file = [](voidpf, voidpf) { return 0; };
        return all;
    }
};

class ZipReader {
public:
    ZipReader(std::string name, std::string_view bytes) : name_(std::move(name)), stream_{bytes} {
        zlib_filefunc64_def functions = stream_.functions();
        zip_.reset(unzOpen2_64(name_.c_str(), &functions));
        require(zip_ != nullptr);
    }
    ZipReader(const ZipReader&) = delete;
    ZipReader& operator=(const ZipReader&) = delete;

    /// Without folders and hidden files.
    std::vector<ZipMember> members() {
        unz_global_info64 archive{};
        require(unzGetGlobalInfo64(zip_.get(), &archive) == UNZ_OK);
        if (archive.number_entry > max_zip_members) {
            throw InputError(fmt::format("{} holds {} files, which is past the limit of {}; unpack it", name_,
                                         archive.number_entry, max_zip_members));
        }
        std::vector<ZipMember> all;
        for (std::uint64_t i = 0; i < archive.number_entry; ++i) {
            unz_file_info64 info{};
            unz64_file_pos position{};
            std::array<char, 1024> path{};
            require((i == 0 ? unzGoToFirstFile : unzGoToNextFile)(zip_.get()) == UNZ_OK &&
                    unzGetCurrentFileInfo64(zip_.get(), &info, path.data(), path.size() - 1, nullptr, 0, nullptr, 0) ==
                        UNZ_OK &&
                    unzGetFilePos64(zip_.get(), &position) == UNZ_OK);
            if ((info.flag & 1) != 0) {
                throw InputError(fmt::format("{} is encrypted; unpack it, and give one of the files in it", name_));
            }
            ZipMember member{replaced(printable(path.data()), "\\", "/"), info.uncompressed_size, position};
            if (!member.file_name().empty() && !member.file_name().starts_with('.')) {
                all.push_back(std::move(member));
            }
        }
        return all;
    }

    /// No more is unpacked than the member claims to hold.
    std::shared_ptr<const TextFile> text_of(const ZipMember& member) {
        if (member.bytes > max_unzipped_bytes - unzipped_bytes_) {
            throw InputError(
                fmt::format("{} unpacks to {} or more, which is past the limit of {}", name_,
                            format_bytes(static_cast<double>(member.bytes) + static_cast<double>(unzipped_bytes_)),
                            format_bytes(max_unzipped_bytes)));
        }
        unzipped_bytes_ += member.bytes;
        require(unzGoToFilePos64(zip_.get(), &member.position) == UNZ_OK && unzOpenCurrentFile(zip_.get()) == UNZ_OK);
        std::string bytes;
        std::vector<char> block(1 << 16);
        while (const int count = unzReadCurrentFile(zip_.get(), block.data(), static_cast<unsigned>(block.size()))) {
            require(count > 0 && bytes.size() + count <= member.bytes);
            bytes.append(block.data(), count);
        }
        require(bytes.size() == member.bytes && unzCloseCurrentFile(zip_.get()) == UNZ_OK);
        const std::string name = fmt::format("{}/{}", name_, member.path);
        if (!member.is_rule()) { // A pattern may be gzipped in its turn.
            Input input(name, std::move(bytes));
            refuse_foreign_format(name, input.peek(4096));
            bytes = input.read_rest(max_unzipped_bytes);
        }
        return std::make_shared<const TextFile>(name, std::move(bytes));
    }

private:
    struct Close {
        void operator()(unzFile zip) const { unzClose(zip); }
    };

    void require(bool succeeded) const {
        if (!succeeded) {
            throw InputError(
                fmt::format("{}: the zip archive is damaged, cut short, or not packed with deflate", name_));
        }
    }

    std::string name_;
    ZipStream stream_;
    std::unique_ptr<std::remove_pointer_t<unzFile>, Close> zip_;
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
