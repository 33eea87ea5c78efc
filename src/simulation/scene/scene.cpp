#include "simulation/scene/scene.hpp"

#include "simulation/scene/merge.hpp"
#include "simulation/scene/place.hpp"
#include "simulation/scene/plane_choice.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <utility>

namespace chromalife {
namespace {

/// A journal is resolved as the checkpoint that it stands for, so that flags count from its generation. This is the
/// scene that replays up to there.
ResolvedScene from_its_start(ResolvedScene journal) {
    if (!journal.start) {
        throw InputError(fmt::format("{0} is a journal, and these flags would change its past; first write its cells "
                                     "with 'chromalife run {0} -n 0 -o NAME.clife'",
                                     journal.request.file.string()));
    }
    ResolvedScene scene = resolve(restated({.start = *journal.start}, {journal.timeline.first, journal.settings.view}));
    const std::vector<Keyframe> past = std::exchange(journal.timeline.past, {}).keyframes();
    scene.timeline = std::move(journal.timeline);
    scene.timeline.upcoming.insert(scene.timeline.upcoming.begin(), past.begin(), past.end());
    scene.bygone_keyframes = past.size();
    scene.replay_end = journal.first_shown_generation();
    scene.request.tables = std::move(journal.request.tables);
    scene.sources = std::move(journal.sources);
    scene.notices = std::move(journal.notices);
    return scene;
}

} // namespace

ResolvedScene resolve(const Request& request) {
    LoadedRequest loaded = load_files(request);
    SettingsBuilder merged = merge_settings(loaded);
    choose_plane(loaded, merged);
    ResolvedScene scene = place_start(std::move(loaded), merged);
    if (scene.checkpoint && !scene.checkpoint->header.has_cells) {
        return from_its_start(std::move(scene));
    }
    return scene;
}

Request restated(Request request, const Settings& settings) {
    if (request.file == "-") {
        throw InputError("this world came from standard input, which cannot be read again");
    }
    request.stencils = io::sources_of(settings.world.stencils);
    request.hold = 0;
    request.settings.clear();
    for (const SettingValue& value : describe(settings)) {
        request.settings.push_back(as_stated(value, settings));
    }
    return request;
}

} // namespace chromalife
