#include "system/platform/machine.hpp"

#include <windows.h>

#include <algorithm>
#include <array>

namespace chromalife::platform {

std::int64_t free_memory() {
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof(status);
    GlobalMemoryStatusEx(&status);
    // The second is what this process may still commit, which a job's limit lowers.
    return static_cast<std::int64_t>(std::min({status.ullAvailPhys, status.ullAvailPageFile, status.ullAvailVirtual}));
}

std::optional<double> cpu_quota() {
    return std::nullopt; // A job's rate limit is not looked for.
}

std::string processor_name() {
    std::array<char, 256> text{};
    DWORD bytes = text.size();
    if (RegGetValueA(HKEY_LOCAL_MACHINE, R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", "ProcessorNameString",
                     RRF_RT_REG_SZ, nullptr, text.data(), &bytes) != ERROR_SUCCESS) {
        return "CPU";
    }
    const std::string name = text.data();
    return name.substr(0, name.find_last_not_of(' ') + 1);
}

std::filesystem::path program_file() {
    std::wstring path(32'768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

bool has_nvidia_card() {
    return false; // Here a card's driver always includes OpenGL.
}

void prefer_large_pages(void* /*memory*/, std::size_t /*bytes*/) {
    // Windows grants large pages only when memory is allocated, and only to privileged accounts.
}

} // namespace chromalife::platform
