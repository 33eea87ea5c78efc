#pragma once

#include <filesystem>
#include <string>

namespace chromalife::test {

struct Outcome {
    int status;
    std::string out;
    std::string err;
};

/// An empty folder that is removed afterward, and a shell in it with the built program on its PATH.
class Shell {
public:
    Shell();
    Shell(const Shell&) = delete;
    Shell& operator=(const Shell&) = delete;
    ~Shell();

    [[nodiscard]] std::filesystem::path path(const std::string& name = "") const { return folder_ / name; }
    [[nodiscard]] bool exists(const std::string& name) const { return std::filesystem::exists(path(name)); }
    [[nodiscard]] std::string read(const std::string& name) const;
    void write(const std::string& name, std::string_view bytes) const;

    [[nodiscard]] Outcome attempt(const std::string& script) const;
    /// Fails the test unless the script succeeds, and returns its output.
    std::string run(const std::string& script) const;
    /// Fails the test unless the script ends with status 2 and one line, and returns that line.
    [[nodiscard]] std::string refused(const std::string& script) const;

private:
    std::filesystem::path folder_;
};

/// Goes before `mpirun`: it then takes more processes than cores, runs as root, and adds no messages of its own.
/// It also leaks, which a sanitized build must overlook.
inline constexpr std::string_view lenient_open_mpi =
    "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 "
    "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_orte_execute_quiet=1 ASAN_OPTIONS=detect_leaks=0 ";

/// A file in tests/data.
[[nodiscard]] std::string data_path(const std::string& name);
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

} // namespace chromalife::test
