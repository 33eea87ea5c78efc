#include "simulation/simulator/checksum.hpp"

#include "engine/streaming.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <memory>

namespace chromalife {

std::string checksum(Engine& engine, const std::function<void()>& heartbeat) {
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    if (!state) {
        throw std::bad_alloc();
    }
    XXH3_128bits_reset(state.get());
    const auto add = [&](std::string_view bytes) {
        heartbeat();
        XXH3_128bits_update(state.get(), bytes.data(), bytes.size());
    };
    stream_cells(engine, add);
    stream_trails(engine, add);
    const XXH128_hash_t digest = XXH3_128bits_digest(state.get());
    return fmt::format("{:016x}{:016x}", digest.high64, digest.low64);
}

} // namespace chromalife
