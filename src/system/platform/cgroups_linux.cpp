#include "system/platform/cgroups_linux.hpp"

#include "system/platform/kernel_files_linux.hpp"

#include <algorithm>
#include <vector>

namespace chromalife::platform {
namespace {

/// Version 2 has one hierarchy, which lists no controller.
constexpr const char* unified = "";

/// The folders of our group under a controller, and of its ancestors: a limit may sit on any of them.
std::vector<std::filesystem::path> folders_of(const Cgroups& groups, const std::string& controller) {
    std::vector<std::filesystem::path> folders;
    std::ifstream lines(groups.membership);
    for (std::string id, controllers, path;
         std::getline(lines, id, ':') && std::getline(lines, controllers, ':') && std::getline(lines, path);) {
        if (("," + controllers + ",").find("," + controller + ",") == std::string::npos) {
            continue;
        }
        folders.push_back(groups.root / controller);
        for (const std::filesystem::path& part : std::filesystem::path(path).relative_path()) {
            folders.push_back(folders.back() / part);
        }
    }
    return folders;
}

template <typename Value>
void lower_to(std::optional<Value>& least, Value value) {
    least = std::min(least.value_or(value), value);
}

} // namespace

std::optional<std::int64_t> Cgroups::free_memory() const {
    std::optional<std::int64_t> room;
    const auto heed = [&](const char* controller, const char* limit_file, const char* used_file,
                          const char* reclaimable_key) {
        for (const std::filesystem::path& folder : folders_of(*this, controller)) {
            if (const auto limit = number(folder / limit_file)) {
                const std::int64_t used = number(folder / used_file).value_or(0) -
                                          number(folder / "memory.stat", reclaimable_key).value_or(0);
                lower_to(room, *limit - std::max<std::int64_t>(used, 0));
            }
        }
    };
    heed(unified, "memory.max", "memory.current", "inactive_file ");
    // Past this one nothing is killed, but the kernel slows the process to a crawl.
    heed(unified, "memory.high", "memory.current", "inactive_file ");
    heed("memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file ");
    return room;
}

std::optional<double> Cgroups::cpu_quota() const {
    std::optional<double> cores;
    const auto heed = [&](std::int64_t time, std::int64_t period) {
        if (time > 0 && period > 0) { // Without a quota, the time is "max" or -1.
            lower_to(cores, static_cast<double>(time) / static_cast<double>(period));
        }
    };
    for (const std::filesystem::path& folder : folders_of(*this, unified)) {
        std::int64_t time = 0;
        std::int64_t period = 0;
        std::ifstream(folder / "cpu.max") >> time >> period;
        heed(time, period);
    }
    for (const std::filesystem::path& folder : folders_of(*this, "cpu")) {
        heed(number(folder / "cpu.cfs_quota_us").value_or(0), number(folder / "cpu.cfs_period_us").value_or(0));
    }
    return cores;
}

} // namespace chromalife::platform
