#pragma once

#include "bindings/web/opening.hpp"

namespace chromalife::web {

/// The world of a JavaScript Simulation.
class LibraryWorld {
public:
    LibraryWorld(const Json& arguments, Backends& backends);

    /// A call that gives bytes writes them to the file that its arguments name.
    [[nodiscard]] Json call(std::string_view name, const Json& arguments);

private:
    [[nodiscard]] Json describe();
    void save(const std::filesystem::path& file);

    Simulator simulator_;
};

} // namespace chromalife::web
