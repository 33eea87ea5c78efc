#include "cli/output_names.hpp"

#include "core/base/geometry.hpp"
#include "core/base/text.hpp"
#include "formats/streams/output_file.hpp"

#include <fmt/format.h>

namespace chromalife::cli {
namespace {

constexpr std::string_view channel_field = "{channel}";
constexpr std::string_view generation_field = "{generation}";

} // namespace

std::string OutputName::extension() const {
    return io::extension_of(text_);
}

bool OutputName::names_channel() const {
    return text_.find(channel_field) != std::string::npos;
}

bool OutputName::names_generation() const {
    return text_.find(generation_field) != std::string::npos;
}

std::filesystem::path OutputName::path(int channel, std::int64_t generation) const {
    return replaced(replaced(text_, channel_field, channel_names[channel]), generation_field,
                    fmt::format("{:06}", generation));
}

OutputName OutputName::before_extension(std::string_view addition) const {
    return OutputName(std::string(text_).insert(text_.size() - extension().size(), addition));
}

} // namespace chromalife::cli
