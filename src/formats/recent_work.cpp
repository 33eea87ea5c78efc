#include "formats/recent_work.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <random>
#include <regex>

namespace chromalife::io {
namespace {

namespace fs = std::filesystem;

/// Another window may remove any of them at any time.
std::vector<RecentWork> files_named(const fs::path& folder, const char* pattern) {
    const std::regex name(pattern);
    std::vector<RecentWork> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        if (std::regex_match(entry->path().filename().string(), name)) {
            if (const RecentWork one{entry->path(), entry->last_write_time(error), entry->file_size(error)}; !error) {
                found.push_back(one);
            }
        }
    }
    std::ranges::sort(found, std::greater{}, [](const RecentWork& one) { return std::tie(one.written, one.file); });
    return found;
}

} // namespace

std::string RecentWork::when() const {
    const std::string name = file.filename().string();
    return fmt::format("{} {}:{}", name.substr(5, 5), name.substr(11, 2), name.substr(13, 2));
}

std::string new_recent_name(std::string_view extension) {
    const std::time_t now = std::time(nullptr);
    return fmt::format("{:%Y-%m-%d-%H%M%S}-{:08x}{}", *std::localtime(&now), std::random_device()(), extension);
}

std::vector<RecentWork> list_recent_work(const fs::path& folder) {
    return files_named(folder, R"(\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{8}\.(clife|toml))");
}

void prune_recent_work(const fs::path& folder) {
    const auto age = [now = fs::file_time_type::clock::now()](const RecentWork& one) { return now - one.written; };
    constexpr std::chrono::hours spared{1};
    std::error_code ignored;
    std::array<int, 2> counts{};
    std::uintmax_t bytes = 0;
    for (const RecentWork& one : list_recent_work(folder)) {
        int& count = counts[one.has_cells() ? 1 : 0];
        // The latest drawing is not charged: it could use up the limit by itself, and push all others out.
        const std::uintmax_t charge = one.has_cells() && count == 0 ? 0 : one.bytes;
        if (age(one) > spared &&
            (age(one) > recent_work_lifetime || count >= most_recent_files || bytes + charge > most_recent_bytes)) {
            fs::remove(one.file, ignored);
            fs::remove(picture_beside(one.file), ignored);
        } else {
            ++count;
            bytes += charge;
        }
    }
    for (const RecentWork& one : files_named(folder, R"(\.chromalife-[0-9a-f]{8}\.tmp)")) {
        if (age(one) > spared) {
            fs::remove(one.file, ignored);
        }
    }
}

} // namespace chromalife::io
