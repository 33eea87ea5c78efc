#include "engine/trails/rebuild.hpp"

#include "engine/cells/cpu/parallel.hpp"

#include <map>
#include <utility>

namespace chromalife::in_view {
namespace {

/// The generations by which the world may get ahead of a rebuild in the background.
constexpr std::int64_t lead = 64;

Box box_around_all(std::span<const Patch> patches) {
    Box box = patches.front().box();
    for (const Patch& patch : patches) {
        box = box_around(box, patch.box());
    }
    return box;
}

/// Patches that lie together share a part, which stays in a core's cache unless its halo is wide anyway.
std::vector<std::vector<Patch>> neighborhoods(std::vector<Patch> patches, const PartSource& source) {
    const Index halo = source.halo;
    const Point corner = box_around_all(patches).origin;
    const Size most{std::max<Index>(3072, 2 * halo), std::max<Index>(512, halo)};
    std::map<std::array<Index, 3>, std::vector<Patch>> by_place;
    for (Patch& patch : patches) {
        const Point at = patch.box().origin;
        by_place[{(at.y - corner.y) / most.height, (at.x - corner.x) / most.width,
                  source.takes_all_channels ? 0 : patch.channel()}]
            .push_back(std::move(patch));
    }
    std::vector<std::vector<Patch>> groups;
    groups.reserve(by_place.size());
    for (auto& [place, group] : by_place) {
        groups.push_back(std::move(group));
    }
    return groups;
}

/// Loads each plane of a box once, and serves all that lies within it from that. Each load stalls a device.
class LoadedBox final : public CellSource {
public:
    LoadedBox(CellSource& cells, const World& world, std::span<const Patch> patches, Index halo) : cells_(cells) {
        const Box box =
            intersection(widened(box_around_all(patches), {round_up(halo, group_cells), halo}), whole(world.size));
        if (!world.is_unbounded() && box.size.cells() <= 4 * std::ssize(patches) * patches.front().box().size.cells()) {
            const Box columns = squares_touching(box, group_cells);
            area_ = {{columns.origin.x, box.origin.y}, {columns.size.width, box.size.height}};
        }
    }

    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) override {
        cells_.read_cells(channel, box, states);
    }

    void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) override {
        if (intersection(area, area_) != area) {
            cells_.load_plane(channel, plane, area, groups);
            return;
        }
        const auto [loaded, is_new] = planes_.try_emplace({channel, plane}, area_.size.cells());
        if (is_new) {
            cells_.load_plane(channel, plane, area_, loaded->second);
        }
        copy_box(area, loaded->second.data(), area_, groups.data(), area);
    }

private:
    CellSource& cells_;
    /// Its x and width count groups.
    Box area_;
    std::map<std::pair<int, int>, std::vector<CellGroup>> planes_;
};

Rerun rerun_of(std::vector<Patch> group, const PartSource& source, const std::atomic<bool>& is_canceled) {
    const Box box = box_around_all(group);
    std::unique_ptr<Part> part =
        source.world.has_levels() ? make_level_part(source, box) : make_bit_part(source, group.front().channel(), box);
    return {std::move(part), std::move(group), is_canceled};
}

/// Of stepping and folding some patches through so many generations.
double work_for(std::span<const Patch> patches, std::int64_t generations) {
    return static_cast<double>(std::ssize(patches) * patches.front().box().size.cells()) *
           cpu::fold_work(static_cast<int>(generations));
}

void collect(std::vector<Rerun>& reruns, std::vector<Patch>& patches) {
    for (Rerun& rerun : reruns) {
        std::ranges::move(rerun.release_patches(), std::back_inserter(patches));
    }
}

/// Calls `run(Rerun&)` for the patches' reruns, of which only a few exist at once. Cells are loaded on this thread,
/// which has the device.
template <typename Run>
std::vector<Patch> in_waves(std::vector<Patch> patches, const PartSource& from, const cpu::Threads& threads,
                            double work, Run run, const std::function<void()>& between_waves) {
    LoadedBox loaded(from.cells, from.world, patches, from.halo);
    const PartSource source{from.world, from.generation, loaded, from.halo, from.takes_all_channels};
    const std::atomic<bool> is_canceled = false;
    std::vector<std::vector<Patch>> groups = neighborhoods(std::move(patches), source);
    std::vector<Patch> done;
    for (auto group = groups.begin(); group != groups.end();) {
        std::vector<Rerun> wave;
        for (; group != groups.end() && std::ssize(wave) < channel_count * threads.for_work(work); ++group) {
            wave.push_back(rerun_of(std::move(*group), source, is_canceled));
        }
        cpu::parallel_for(std::ssize(wave), threads, work, [&](Index one) { run(wave[one]); });
        collect(wave, done);
        between_waves();
    }
    return done;
}

} // namespace

std::vector<Patch> rebuild(std::vector<Patch> patches, History& history, std::int64_t now, const cpu::Threads& threads,
                           const std::function<void()>& heartbeat) {
    const Past past = history.past();
    const double work = work_for(patches, now - past.generation);
    return in_waves(
        std::move(patches),
        {past.world, past.generation, history.oldest_cells(), past.reach_until(now), past.runs_channels_together()},
        threads, work, [&](Rerun& rerun) { rerun.rebuild(past, now); }, heartbeat);
}

std::vector<Patch> run_ahead(std::vector<Patch> patches, CellSource& cells, const World& world, std::int64_t now,
                             std::int64_t generations, const cpu::Threads& threads) {
    const double work = work_for(patches, generations);
    return in_waves(
        std::move(patches), {world, now, cells, generations * world.radius(), world.runs_channels_together()}, threads,
        work, [&](Rerun& rerun) { rerun.follow({}, now + generations); }, [] {});
}

BackgroundRebuild::BackgroundRebuild(std::vector<Patch> patches, History& history, std::int64_t now,
                                     const cpu::Threads& threads)
    : box_(box_around_all(patches)), deadline_(now + lead), threads_(threads), catching_up_(work_for(patches, lead)) {
    const Past past = history.past();
    const Index halo = past.reach_until(deadline_);
    LoadedBox loaded(history.oldest_cells(), past.world, patches, halo);
    const PartSource source{past.world, past.generation, loaded, halo, past.runs_channels_together()};
    for (std::vector<Patch>& group : neighborhoods(std::move(patches), source)) {
        reruns_.push_back(rerun_of(std::move(group), source, is_canceled_));
    }
    work_ = start_beside([this, past, now] {
        cpu::parallel_for(std::ssize(reruns_), threads_.most, [&](Index one) { reruns_[one].rebuild(past, now); });
    });
}

std::vector<Patch> BackgroundRebuild::finish(std::int64_t now) {
    await_reporting(std::move(work_), [this] {
        if (threads_.progress) {
            threads_.progress(std::nullopt);
        }
    });
    cpu::parallel_for(std::ssize(reruns_), threads_, catching_up_,
                      [&](Index one) { reruns_[one].follow(later_events_, now); });
    std::vector<Patch> patches;
    collect(reruns_, patches);
    return patches;
}

} // namespace chromalife::in_view
