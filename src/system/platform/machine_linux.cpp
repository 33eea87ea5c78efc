#include "system/platform/cgroups_linux.hpp"
#include "system/platform/kernel_files_linux.hpp"
#include "system/platform/machine.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <limits>
#include <memory>

namespace chromalife::platform {
namespace {

constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

std::int64_t room_under_ulimit(decltype(RLIMIT_AS) resource, std::string_view used_key) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) {
        return unlimited;
    }
    return static_cast<std::int64_t>(limit.rlim_cur) - number("/proc/self/status", used_key).value_or(0) * 1024;
}

} // namespace

std::int64_t free_memory() {
    const auto available_kib = number("/proc/meminfo", "MemAvailable:");
    const std::int64_t available = available_kib ? *available_kib * 1024 : sysconf(_SC_AVPHYS_PAGES) * getpagesize();
    return std::max<std::int64_t>(
        0, std::min({available, Cgroups{}.free_memory().value_or(unlimited), room_under_ulimit(RLIMIT_AS, "VmSize:"),
                     room_under_ulimit(RLIMIT_DATA, "VmData:")}));
}

std::optional<double> cpu_quota() {
    return Cgroups{}.cpu_quota();
}

std::string processor_name() {
    const std::string line = field("/proc/cpuinfo", "model name").value_or("");
    const std::size_t start = line.find_first_not_of(" \t:");
    return start == std::string::npos ? "CPU" : line.substr(start);
}

std::filesystem::path program_file() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

bool has_nvidia_card() {
    return access("/dev/nvidiactl", F_OK) == 0;
}

void prefer_large_pages(void* memory, std::size_t bytes) {
    const auto page = static_cast<std::size_t>(getpagesize());
    if (std::align(page, page, memory, bytes) != nullptr) {
        madvise(memory, bytes / page * page, MADV_HUGEPAGE);
    }
}

} // namespace chromalife::platform
