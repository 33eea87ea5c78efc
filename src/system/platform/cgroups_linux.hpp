#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace chromalife::platform {

/// The control groups of a process, of version 1 or 2, by which containers and services are limited.
struct Cgroups {
    /// The file that lists them.
    std::filesystem::path membership = "/proc/self/cgroup";
    /// Where they are mounted.
    std::filesystem::path root = "/sys/fs/cgroup";

    /// The bytes that are left before the process is killed or throttled, if there is a limit.
    [[nodiscard]] std::optional<std::int64_t> free_memory() const;
    /// The cores' worth of time that it may use, if there is a quota.
    [[nodiscard]] std::optional<double> cpu_quota() const;
};

} // namespace chromalife::platform
