#include "scene/scene.hpp"

#include "scene/merge.hpp"
#include "scene/place.hpp"

namespace chromalife {

ResolvedScene resolve(const Request& request) {
    LoadedRequest loaded = load_files(request);
    const SettingsBuilder merged = merge_settings(loaded);
    return place_start(std::move(loaded), merged);
}

} // namespace chromalife
