#include "app/remote/osc_pattern.hpp"

#include "core/base/text.hpp"

#include <lo/lo.h>

#include <algorithm>

namespace chromalife::remote {
namespace {

/// liblo backtracks at each star and list, and trusts that brackets close.
void check_pattern(std::string_view part) {
    if (part.size() > 200 || std::ranges::count(part, '*') + std::ranges::count(part, '{') > 3) {
        throw InputError("a part of a pattern has up to 200 letters, with three of * and {");
    }
    for (std::size_t at = 0; (at = part.find_first_of("[{", at)) != std::string_view::npos;) {
        const std::size_t end = part.find_first_of("[]{}", at + 1);
        if (end == std::string_view::npos || end == at + 1 || part[end] != (part[at] == '[' ? ']' : '}')) {
            throw InputError("a bracket of the pattern is empty, or is not closed");
        }
        at = end;
    }
}

} // namespace

bool matches_osc_pattern(std::string_view address, std::string_view pattern) {
    // Part by part, since liblo lets a star reach past a slash.
    return std::ranges::equal(split(address, '/'), split(pattern, '/'),
                              [](std::string_view name, std::string_view part) {
                                  check_pattern(part);
                                  return lo_pattern_match(std::string(name).c_str(), std::string(part).c_str()) != 0;
                              });
}

} // namespace chromalife::remote
