#include "bindings/web/library_calls.hpp"

#include "bindings/web/controls.hpp"
#include "engine/streaming.hpp"
#include "formats/streams/output_file.hpp"
#include "simulation/simulator/checksum.hpp"
#include "simulation/simulator/saving.hpp"

#include <fmt/format.h>

namespace chromalife::web {

LibraryWorld::LibraryWorld(const Json& arguments, Backends& backends)
    : simulator_(resolve(Opening(arguments).request), Opening(arguments).engine, backends) {
    simulator_.replay();
}

Json LibraryWorld::call(std::string_view name, const Json& arguments) {
    Engine& engine = simulator_.engine();
    if (name == "advance") {
        const auto generations = arguments.at("generations").get<std::int64_t>();
        if (const std::int64_t most = max_generation - simulator_.generation(); generations > most) {
            throw InputError(fmt::format("cannot advance {} generations; expected 0 to {}", generations, most));
        }
        simulator_.advance(generations);
        simulator_.engine().wait();
    } else if (name == "set") {
        simulator_.set_all(stated_in(arguments.at("options")));
    } else if (name == "cells" || name == "trails") {
        if (name == "trails" && !simulator_.world().has_trails()) {
            throw InputError("there are no trails to read, since the option 'trail' is off");
        }
        const Proof proof = simulator_.without_guesses();
        io::write_file(arguments.at("file").get<std::string>(),
                       [&](const ByteSink& sink) { (name == "cells" ? stream_cells : stream_trails)(engine, sink); });
    } else if (name == "save") {
        save(arguments.at("file").get<std::string>());
    } else if (name == "population") {
        return engine.population();
    } else if (name == "checksum") {
        const Proof proof = simulator_.without_guesses();
        return checksum(engine);
    } else if (name != "describe") {
        throw std::logic_error(fmt::format("a simulation has no call named {}", name));
    }
    return describe();
}

Json LibraryWorld::describe() {
    const auto [origin, size] = simulator_.engine().bounds();
    return {{"generation", simulator_.generation()},
            {"bounds",
             {{"x", origin.x}, {"y", origin.y}, {"width", size.width}, {"height", size.height}, {"depth", size.depth}}},
            {"engine", to_string(simulator_.engine_options().kind)},
            {"notices", simulator_.notices()},
            {"options", values_of(simulator_.settings()).at("texts")}};
}

void LibraryWorld::save(const std::filesystem::path& file) {
    if (const std::string extension = io::extension_of(file); extension == ".png") {
        save_picture(simulator_, simulator_.view(), file);
    } else if (extension == ".toml") {
        io::write_file(file, [&](const ByteSink& sink) { sink(portable_scene(simulator_, simulator_.scene())); });
    } else {
        save_checkpoint(simulator_, file);
    }
}

} // namespace chromalife::web
