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

/// A file in tests/data.
[[nodiscard]] std::string data_path(const std::string& name);
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

} // namespace chromalife::test
