#include "cli/sources.hpp"

#include <charconv>
#include <set>

namespace chromalife::cli {
namespace {

namespace fs = std::filesystem;

/// Adds each number that a {generation} in a path could stand for.
void add_numbers(std::string_view path, std::set<std::int64_t>& numbers) {
    for (std::size_t first = 0; first < path.size(); ++first) {
        for (std::size_t digits = 6; digits <= 16 && first + digits <= path.size(); ++digits) {
            std::int64_t number = 0;
            std::from_chars(&path[first], &path[first] + digits, number);
            numbers.insert(number);
        }
    }
}

/// A sequence is too long to try. Only the generations in a source's own name can lead to it, or those in a link's.
std::set<std::int64_t> generations_to_try(const OutputName& name, const Frames& frames,
                                          std::span<const SourceFile> sources) {
    std::set<std::int64_t> generations{frames.first};
    if (name.names_generation()) {
        std::error_code ignored;
        for (const SourceFile& source : sources) {
            add_numbers(fs::canonical(source.file(), ignored).string(), generations);
        }
        for (const auto& entry : fs::directory_iterator(fs::absolute(name.path()).parent_path(), ignored)) {
            if (entry.is_symlink(ignored)) {
                add_numbers(entry.path().filename().string(), generations);
            }
        }
    }
    std::erase_if(generations, [&](std::int64_t generation) { return !frames.include(generation); });
    return generations;
}

} // namespace

std::optional<fs::path> source_lost_to(const OutputName& name, std::string_view format, const Frames& frames,
                                       std::span<const SourceFile> sources) {
    for (const std::int64_t generation : generations_to_try(name, frames, sources)) {
        for (int channel = 0; channel < channel_count; ++channel) {
            fs::path target = name.path(channel, generation);
            if (std::ranges::any_of(sources, [&](const SourceFile& one) { return one.is_lost_to(target, format); })) {
                return target;
            }
        }
    }
    return std::nullopt;
}

} // namespace chromalife::cli
