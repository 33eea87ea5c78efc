#pragma once

#include "formats/patterns/pattern.hpp"
#include "formats/scene_file.hpp"

namespace chromalife::io {

/// Finds rule tables by name. It looks in its members in their order, then among the built-in tables, and last in an
/// installed Golly.
struct TableSearch {
    std::vector<HeldRuleFile> held;
    /// Those of the patterns and the scene.
    std::vector<std::filesystem::path> folders;
    std::filesystem::path rule_path;

    /// Gives a rule the table that it names, and passes over any other setting. FILE.rule, which is relative to
    /// `folder`, becomes its table's name, and FILE.ca its program's text. Throws an InputError for a table that is
    /// missing or malformed.
    void find_table(StatedSetting& setting, const std::filesystem::path& folder = {}) const;
    /// The same for the settings and keyframes of a scene file in `folder`. Errors start with their place.
    void find_tables(SceneFile& scene, const std::filesystem::path& folder) const;
    /// The same for a pattern, which looks in its own files first. What goes wrong becomes its rule_problem.
    void find_table(Pattern& pattern) const;

    /// Compiles a rule file that the user has named. One with nothing but colors gives them to the table of its name.
    [[nodiscard]] std::shared_ptr<const RuleTree> compile(const HeldRuleFile& file) const;
    /// Looks beside this file too.
    void add_folder_of(const std::filesystem::path& file);
};

[[nodiscard]] bool has_table_extension(std::string_view file_name);
/// Whether a rule, or the name of a file, ends in .ca.
[[nodiscard]] bool names_program_file(std::string_view rule);
/// The file in a rule such as "Codd.rule:T30,20". Empty if it names none.
[[nodiscard]] std::string_view rule_file_in(std::string_view rule);

} // namespace chromalife::io
