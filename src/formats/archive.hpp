#pragma once

#include "formats/patterns/pattern.hpp"

#include <filesystem>
#include <variant>

/// Golly's zip files, which hold patterns with the rules that they need. All is done in memory, and scripts are passed
/// over.
namespace chromalife::io {

[[nodiscard]] bool is_zip(std::string_view first_bytes);

/// Of a path such as loops.zip/demo/arm.mc, the archive's. Empty if it leads into no file.
[[nodiscard]] std::filesystem::path archive_around(const std::filesystem::path& path);

/// The `member`, or without one its only pattern, or else its only rule. A pattern has all the archive's rule files.
[[nodiscard]] std::variant<Pattern, HeldRuleFile> read_zip(const std::string& name, std::string_view bytes,
                                                           const std::string& member);

} // namespace chromalife::io
