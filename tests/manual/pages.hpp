#pragma once

#include "core/base/text.hpp"
#include "support/shell.hpp"

#include <algorithm>

namespace chromalife::test {

[[nodiscard]] inline std::filesystem::path source_path(const std::string& name = "") {
    return std::filesystem::path(CHROMALIFE_SOURCE_FOLDER) / name;
}

[[nodiscard]] inline std::vector<std::filesystem::path> all_pages() {
    std::vector pages{source_path("README.md"), source_path("third_party/README.md"),
                      source_path("tools/targets/README.md")};
    std::ranges::copy_if(std::filesystem::recursive_directory_iterator(source_path("docs")), std::back_inserter(pages),
                         [](const auto& entry) { return entry.path().extension() == ".md"; });
    return pages;
}

/// The contents of a page's fenced blocks in one language.
[[nodiscard]] inline std::vector<std::string> code_blocks(const std::filesystem::path& page,
                                                          const std::string& language) {
    const std::string text = read_file(page);
    const std::string fence = "```" + language + '\n';
    std::vector<std::string> blocks;
    for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
        at += fence.size();
        blocks.push_back(text.substr(at, text.find("```", at) - at));
    }
    return blocks;
}

/// The lines of its shell blocks, without their comments.
[[nodiscard]] inline std::vector<std::string> commands_on(const std::filesystem::path& page) {
    std::vector<std::string> commands;
    for (const std::string& block : code_blocks(page, "sh")) {
        for (const std::string_view line : split(trimmed(block), '\n')) {
            commands.emplace_back(trimmed(line.substr(0, line.find(" #"))));
        }
    }
    return commands;
}

} // namespace chromalife::test
