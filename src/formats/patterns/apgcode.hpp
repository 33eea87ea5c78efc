#pragma once

#include "core/base/geometry.hpp"

#include <filesystem>

/// Catagolue's names for objects, such as xq4_153: a kind and a number, then the cells in extended Wechsler format.
namespace chromalife::io {

/// Whether a word has the shape of one, even of a kind that holds no cells, such as ov_p177.
[[nodiscard]] bool is_apgcode(std::string_view word);
/// Whether `name` is one, and no file in `folder` has that name.
[[nodiscard]] bool stands_for_apgcode(const std::filesystem::path& name, const std::filesystem::path& folder = {});

/// What follows the underscore, for live cells as they are turned. They may lie anywhere and come in any order.
[[nodiscard]] std::string to_wechsler(std::vector<Point> cells);

} // namespace chromalife::io
