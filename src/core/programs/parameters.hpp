#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace chromalife {

/// Values for the parameters of rule programs, by their names.
using Parameters = std::map<std::string, std::int32_t, std::less<>>;

} // namespace chromalife
