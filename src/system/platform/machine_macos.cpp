#include "system/platform/machine.hpp"

#include <libproc.h>
#include <mach/mach.h>
#include <sys/sysctl.h>
#include <unistd.h>

#include <array>

namespace chromalife::platform {

std::int64_t free_memory() {
    const mach_port_t host = mach_host_self();
    vm_statistics64_data_t pages{};
    mach_msg_type_number_t count = HOST_VM_INFO64_COUNT;
    host_statistics64(host, HOST_VM_INFO64, reinterpret_cast<host_info64_t>(&pages), &count);
    mach_port_deallocate(mach_task_self(), host);
    // The system hands over inactive and purgeable pages when they are asked for.
    return (std::int64_t{pages.free_count} + pages.inactive_count + pages.purgeable_count) *
           static_cast<std::int64_t>(vm_kernel_page_size);
}

std::optional<double> cpu_quota() {
    return std::nullopt; // macOS has none.
}

std::string processor_name() {
    std::array<char, 256> text{};
    std::size_t bytes = text.size() - 1;
    return sysctlbyname("machdep.cpu.brand_string", text.data(), &bytes, nullptr, 0) == 0 ? text.data() : "CPU";
}

std::filesystem::path program_file() {
    std::array<char, PROC_PIDPATHINFO_MAXSIZE> path{};
    proc_pidpath(getpid(), path.data(), path.size());
    return path.data();
}

bool has_nvidia_card() {
    return false; // Here a card's driver always includes OpenGL.
}

void prefer_large_pages(void* /*memory*/, std::size_t /*bytes*/) {
    // macOS takes no such hint.
}

} // namespace chromalife::platform
