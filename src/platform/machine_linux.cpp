#include "platform/machine.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <memory>
#include <optional>
#include <sstream>

namespace chromalife::platform {
namespace {

constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

/// The rest of the first line that starts with `key`.
std::optional<std::string> field(const std::filesystem::path& path, std::string_view key) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(key)) {
            return line.substr(key.size());
        }
    }
    return std::nullopt;
}

std::optional<std::int64_t> number(const std::filesystem::path& path, std::string_view key = "") {
    std::int64_t value = 0;
    if (std::istringstream(field(path, key).value_or("")) >> value) {
        return value;
    }
    return std::nullopt;
}

std::int64_t room_under_ulimit(decltype(RLIMIT_AS) resource, std::string_view used_key) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) {
        return unlimited;
    }
    return static_cast<std::int64_t>(limit.rlim_cur) - number("/proc/self/status", used_key).value_or(0) * 1024;
}

struct CgroupFiles {
    const char* limit;
    const char* used;
    const char* reclaimable_key;
};

/// A container's limit may sit on any ancestor of our control group.
std::int64_t room_in_cgroup(const std::filesystem::path& root, std::filesystem::path group, const CgroupFiles& files) {
    std::int64_t room = unlimited;
    for (;; group = group.parent_path()) {
        const std::filesystem::path folder = root / group;
        if (const auto limit = number(folder / files.limit)) {
            const std::int64_t used = number(folder / files.used).value_or(0) -
                                      number(folder / "memory.stat", files.reclaimable_key).value_or(0);
            room = std::min(room, *limit - std::max<std::int64_t>(used, 0));
        }
        if (group.empty()) {
            return room;
        }
    }
}

std::int64_t room_in_cgroups() {
    std::int64_t room = unlimited;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const std::string group = line.substr(line.find('/') + 1);
        if (line.starts_with("0::")) {
            room = std::min(
                room, room_in_cgroup("/sys/fs/cgroup", group, {"memory.max", "memory.current", "inactive_file "}));
        } else if (line.find(":memory:") != std::string::npos) {
            room = std::min(room,
                            room_in_cgroup("/sys/fs/cgroup/memory", group,
                                           {"memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file "}));
        }
    }
    return room;
}

} // namespace

std::int64_t free_memory() {
    const auto available_kib = number("/proc/meminfo", "MemAvailable:");
    const std::int64_t available = available_kib ? *available_kib * 1024 : sysconf(_SC_AVPHYS_PAGES) * getpagesize();
    return std::max<std::int64_t>(0, std::min({available, room_in_cgroups(), room_under_ulimit(RLIMIT_AS, "VmSize:"),
                                               room_under_ulimit(RLIMIT_DATA, "VmData:")}));
}

std::string processor_name() {
    const std::string line = field("/proc/cpuinfo", "model name").value_or("");
    const std::size_t start = line.find_first_not_of(" \t:");
    return start == std::string::npos ? "CPU" : line.substr(start);
}

bool has_nvidia_card() {
    return access("/dev/nvidiactl", F_OK) == 0;
}

void default_environment(const char* name, const char* value) {
    setenv(name, value, 0);
}

void prefer_large_pages(void* memory, std::size_t bytes) {
    const auto page = static_cast<std::size_t>(getpagesize());
    if (std::align(page, page, memory, bytes) != nullptr) {
        madvise(memory, bytes / page * page, MADV_HUGEPAGE);
    }
}

} // namespace chromalife::platform
