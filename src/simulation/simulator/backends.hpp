#pragma once

#include "engine/registry/registry.hpp"
#include "render/plain/picture.hpp"

namespace chromalife {

/// What a front has linked for its simulators to run on. By itself it takes only pictures that need no device. It must
/// outlive all that uses it.
class Backends : public EngineRegistry {
public:
    using EngineRegistry::EngineRegistry;
    Backends(const Backends&) = delete;
    Backends& operator=(const Backends&) = delete;
    virtual ~Backends() = default;

    [[nodiscard]] virtual bool can_render() { return false; }
    /// Throws an Error that starts with `purpose` if it cannot.
    [[nodiscard]] virtual std::unique_ptr<Renderer> make_renderer(Engine& /*engine*/, std::string_view purpose) {
        throw Error(std::string(purpose) + " needs OpenGL, and this program was built without it");
    }

    using WorldMaker =
        std::function<std::unique_ptr<Engine>(const World&, const EngineOptions&, const EngineRegistry&)>;
    /// If set, it makes the engine of each simulator's world in place of make_engine().
    WorldMaker make_world;
};

} // namespace chromalife
