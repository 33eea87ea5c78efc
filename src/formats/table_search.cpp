#include "formats/table_search.hpp"

#include "core/base/text.hpp"
#include "core/rules/builtin_tables.hpp"
#include "core/rules/rule_file.hpp"
#include "core/rules/rule_parser.hpp"
#include "formats/archive.hpp"
#include "formats/foreign_formats.hpp"
#include "formats/patterns/embedded_rule.hpp"
#include "formats/program_file.hpp"
#include "formats/streams/input.hpp"
#include "system/platform/golly_folders.hpp"

#include <fmt/format.h>

#include <map>

namespace chromalife::io {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 3> table_extensions{".rule", ".table", ".tree"};

HeldRuleFile read_rule_text(const fs::path& path) {
    Input input(path);
    refuse_foreign_format(input.name(), input.peek(4096));
    return {path.filename().string(), std::make_shared<const TextFile>(input.name(), input.read_rest())};
}

/// Without what gzip or a browser adds to a table's extension.
std::string_view original_name(std::string_view file_name) {
    const std::string_view stem = file_name.substr(0, file_name.rfind('.'));
    const std::string added = lowercase(file_name.substr(stem.size()));
    return (added == ".gz" || added == ".txt") && has_table_extension(stem) ? stem : file_name;
}

bool has_program_extension(std::string_view file_name) {
    const std::string name = lowercase(file_name);
    return name.ends_with(".ca") || name.ends_with(".ca.txt") || name.ends_with(".ca.gz");
}

std::string stem_of(std::string_view file_name) {
    const std::string_view name = original_name(file_name);
    return std::string(name.substr(0, name.rfind('.')));
}

/// Somewhere that rule files are.
struct RuleSource {
    std::string label;
    std::function<std::vector<std::string>()> list;
    /// Takes one of the names in that list.
    std::function<HeldRuleFile(const std::string&)> open;
};

RuleSource shelf_of(const std::vector<HeldRuleFile>& held) {
    const auto list = [&held] {
        std::vector<std::string> names(held.size());
        std::ranges::transform(held, names.begin(), &HeldRuleFile::name);
        return names;
    };
    return {"the pattern", list,
            [&held](const std::string& name) { return *std::ranges::find(held, name, &HeldRuleFile::name); }};
}

RuleSource shelf_of(const fs::path& folder) {
    const auto list = [folder] {
        std::vector<std::string> names;
        std::error_code error;
        for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            if (std::error_code ignored; entry->is_regular_file(ignored)) {
                names.push_back(entry->path().filename().string());
            }
        }
        std::ranges::sort(names);
        return names;
    };
    return {printable(folder.string()), list,
            [folder](const std::string& name) { return read_rule_text(folder / name); }};
}

RuleSource builtin_shelf() {
    const auto list = [] {
        std::vector<std::string> names;
        std::ranges::transform(builtin_table_names(), std::back_inserter(names),
                               [](std::string_view name) { return fmt::format("{}.rule", name); });
        return names;
    };
    return {"the built-in tables", list, [](const std::string& name) {
                return HeldRuleFile{name, std::make_shared<const TextFile>(name, *builtin_table(stem_of(name)))};
            }};
}

std::vector<RuleSource> users_shelves(const TableSearch& search) {
    std::vector<RuleSource> shelves;
    const auto add = [&](const fs::path& folder) { shelves.push_back(shelf_of(folder)); };
    if (!search.held.empty()) {
        shelves.push_back(shelf_of(search.held));
    }
    std::ranges::for_each(search.folders, add);
    if (!search.rule_path.empty()) {
        add(search.rule_path);
    }
    return shelves;
}

std::vector<RuleSource> shelves_of(const TableSearch& search) {
    std::vector<RuleSource> shelves = users_shelves(search);
    shelves.push_back(builtin_shelf());
    for (const fs::path& folder : platform::golly_rule_folders()) {
        shelves.push_back(shelf_of(folder));
    }
    return shelves;
}

/// Patterns that were made on Windows or macOS often get the letter case of a name wrong.
std::optional<HeldRuleFile> take_from(const RuleSource& shelf, std::span<const std::string> names,
                                      const std::string& wanted) {
    auto found = std::ranges::find(names, wanted);
    if (found == names.end()) {
        found = std::ranges::find(names, lowercase(wanted), [](const std::string& name) { return lowercase(name); });
    }
    return found == names.end() ? std::nullopt : std::optional(shelf.open(*found));
}

std::shared_ptr<const RuleTree> compile_files(const std::string& name, std::span<const HeldRuleFile> files) {
    std::vector<RuleFile> texts;
    for (const HeldRuleFile& held : files) {
        texts.push_back({held.file->name(), held.file->text()});
    }
    // Whatever is written under its name must read back as this table, and LifeHistory already means something else.
    const bool is_taken = is_table_name(name) && !table_name_in(name);
    return std::make_shared<const RuleTree>(read_rule_files(is_taken ? name + "-table" : name, texts));
}

/// The older Foo-1.colors, and Foo-shared.rule, give Foo-1 its colors if it has none of its own.
void add_color_files(const RuleSource& shelf, std::span<const std::string> names, const std::string& rule,
                     std::vector<HeldRuleFile>& files) {
    std::vector wanted{rule + ".colors"};
    if (const std::size_t hyphen = rule.rfind('-'); hyphen != std::string::npos) {
        wanted.push_back(rule.substr(0, hyphen) + "-shared.rule");
    }
    for (const std::string& name : wanted) {
        if (std::optional<HeldRuleFile> found = take_from(shelf, names, name)) {
            files.push_back(std::move(*found));
        }
    }
}

/// Null if there is none. As in Golly, a file without transitions lends its colors to a later one.
std::shared_ptr<const RuleTree> table_named(const std::string& name, std::span<const RuleSource> shelves) {
    std::vector<HeldRuleFile> files;
    std::vector<HeldRuleFile> fallbacks;
    for (const RuleSource& shelf : shelves) {
        const std::vector<std::string> names = shelf.list();
        add_color_files(shelf, names, name, fallbacks);
        for (const std::string_view extension : table_extensions) {
            if (auto found = take_from(shelf, names, name + std::string(extension))) {
                files.push_back(*found);
                if (has_transitions(found->file->text())) {
                    files.insert(files.end(), fallbacks.begin(), fallbacks.end());
                    return compile_files(stem_of(found->name), files);
                }
            }
        }
    }
    return files.empty() ? nullptr : compile_files(name, files);
}

[[noreturn]] void refuse_as_missing(std::string_view name, const TableSearch& search) {
    std::vector<std::string> labels;
    std::vector<std::string> known{"Lenia"};
    if (lowercase(name).ends_with(".json")) {
        throw InputError(fmt::format("{} is no rule; give Lenia's JSON as FILE", in_quotes(name)));
    }
    for (const RuleSource& shelf : shelves_of(search)) {
        labels.push_back(shelf.label);
        for (const std::string& file : shelf.list()) {
            if (has_table_extension(file)) {
                known.push_back(stem_of(file));
            }
        }
    }
    const std::string guess = did_you_mean(name, std::vector<std::string_view>(known.begin(), known.end()));
    throw InputError(
        fmt::format("rule {} is no notation or nickname, and there is no {}.rule in {}{}{}", in_quotes(name), name,
                    alternatives(std::vector<std::string_view>(labels.begin(), labels.end())),
                    platform::golly_rule_folders().empty() ? ", nor an installed Golly" : "",
                    guess.empty() ? "; find that file, and give its folder as --rule-path" : printable(guess)));
}

/// Null for a rule that needs no search. Throws whatever is wrong with one that is neither found nor a notation.
std::shared_ptr<const RuleTree> table_in_rule(std::string_view rule, const TableSearch& search) {
    const std::optional<std::string_view> name = table_name_in(rule);
    if (!name) { // The user's own table counts for more than a nickname.
        const std::optional<std::string_view> nickname = nickname_in(rule);
        return nickname ? table_named(std::string(*nickname), users_shelves(search)) : nullptr;
    }
    try {
        const std::shared_ptr<const RuleTree> found = table_named(std::string(*name), shelves_of(search));
        return parse_rule_string(rule, found).rule.table();
    } catch (const UnknownRuleName&) {
        refuse_as_missing(*name, search);
    }
}

} // namespace

bool has_table_extension(std::string_view file_name) {
    return std::ranges::any_of(table_extensions,
                               [lower = lowercase(file_name)](auto extension) { return lower.ends_with(extension); });
}

bool names_program_file(std::string_view rule) {
    return has_program_extension(rule_file_in(rule));
}

std::string_view rule_file_in(std::string_view rule) {
    const auto names_file = [](std::string_view text) {
        return has_table_extension(original_name(text)) || has_program_extension(text);
    };
    rule = trimmed(rule);
    if (is_program(rule) && rule.find(';') != std::string_view::npos) { // Without one it may be "rule 30.ca".
        return "";
    }
    const std::string_view before_grid = rule.substr(0, rule.rfind(':'));
    return names_file(rule) ? rule : (names_file(before_grid) ? before_grid : "");
}

void TableSearch::add_folder_of(const fs::path& file) {
    std::error_code error;
    const fs::path archive = archive_around(file);
    const fs::path folder = fs::absolute(archive.empty() ? file : archive, error).parent_path();
    if (!file.empty() && file != "-" && !error && std::ranges::count(folders, folder) == 0) {
        folders.push_back(folder);
    }
}

std::shared_ptr<const RuleTree> TableSearch::compile(const HeldRuleFile& file) const {
    const std::string_view stated = stated_rule_name(file.file->text());
    const std::string name = stated.empty() ? stem_of(file.name) : std::string(stated);
    std::vector files{file};
    TableSearch search = *this;
    search.held.insert(search.held.begin(), file.companions.begin(), file.companions.end());
    if (!has_transitions(file.file->text())) {
        search.held.insert(search.held.begin(), {name + ".rule", file.file});
        return table_named(name, shelves_of(search));
    }
    for (const RuleSource& shelf : shelves_of(search)) {
        add_color_files(shelf, shelf.list(), name, files);
    }
    return compile_files(name, files);
}

void TableSearch::find_table(StatedSetting& setting, const fs::path& folder) const {
    if (setting.table || find_setting(setting.key).type.kind != SettingType::Kind::rule) {
        return;
    }
    const std::string_view file = rule_file_in(setting.text);
    if (file.empty()) {
        setting.table = table_in_rule(setting.text, *this);
        return;
    }
    if (has_program_extension(file)) {
        if (file != trimmed(setting.text)) {
            throw InputError("a program takes its grid from --size and --edges, and no suffix");
        }
        setting.text = read_program_file(folder / file).text;
        return;
    }
    TableSearch beside{.rule_path = rule_path};
    beside.add_folder_of(folder / file);
    setting.table = beside.compile(read_rule_text(folder / file));
    setting.text = fmt::format("{}{}", setting.table->name, trimmed(setting.text).substr(file.size()));
}

void TableSearch::find_tables(SceneFile& scene, const fs::path& folder) const {
    // Keyframes may name a table many times.
    std::map<std::string, StatedSetting> found;
    scene.for_each_rule([&](StatedSetting& setting) {
        if (!setting.table) {
            const auto [first, is_new] = found.try_emplace(setting.text, setting);
            if (is_new) {
                reading_at(setting.place, [&] { find_table(first->second, folder); });
            }
            setting.text = first->second.text;
            setting.table = first->second.table;
        }
    });
}

void TableSearch::find_table(Pattern& pattern) const {
    if (pattern.table_rule.empty()) {
        return;
    }
    TableSearch search = *this;
    search.held.insert(search.held.begin(), pattern.rule_files.begin(), pattern.rule_files.end());
    try {
        if (const std::optional<Rule> program = embedded_program(pattern)) {
            pattern.rule = program;
            pattern.rule_problem.clear();
            return;
        }
        if (const std::shared_ptr<const RuleTree> table = table_in_rule(pattern.table_rule, search)) {
            pattern.rule = rule_of(table);
            pattern.rule_problem.clear();
        }
    } catch (const InputError& error) {
        pattern.rule.reset();
        pattern.rule_problem = fmt::format("{}: {}", pattern.table_place, error.what());
    }
}

} // namespace chromalife::io
