#pragma once

#include <string>
#include <string_view>

namespace chromalife::io {

/// For a file that starts as none that we read: throws an InputError that names its format and says what to do, unless
/// it may be a pattern or a scene.
void refuse_foreign_format(const std::string& name, std::string_view first_bytes);

} // namespace chromalife::io
