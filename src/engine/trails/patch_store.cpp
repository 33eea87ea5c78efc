#include "engine/trails/patch_store.hpp"

#include "engine/cells/cpu/cpu_engine.hpp"
#include "engine/cells/cpu/parallel.hpp"
#include "engine/proof.hpp"
#include "engine/trails/rebuild.hpp"

#include <set>

namespace chromalife::in_view {

PatchStore::PatchStore(StoreOwner owner, const EngineOptions& options, Index kept_cells)
    : owner_(std::move(owner)), heartbeat_(options.rebuilding_heartbeat ? options.rebuilding_heartbeat : [] {}),
      threads_(cpu::threads_for(options)), tiling_(world(), options, kept_cells), patches_(tiling_) {
    if (threads_.progress) { // Trails are made in many small jobs, whose own shares say nothing of the whole.
        threads_.progress = [report = options.progress](std::optional<double>) { report(std::nullopt); };
    }
}

void PatchStore::fold_ahead(CellSource& cells, std::int64_t first, std::int64_t generations) {
    if (patches_.empty() || generations == 0) {
        return;
    }
    patches_.lend([&](std::vector<Patch> patches) {
        return run_ahead(std::move(patches), cells, world(), first, generations, threads_);
    });
}

std::vector<Patch> PatchStore::missing_patches(std::span<const int> channels, const Box& box) {
    std::set<int> distinct;
    std::ranges::for_each(channels, [&](int channel) { distinct.insert(twins_[channel]); });
    std::vector<Patch> missing;
    for (const Box& tile : tiling_.tiles_touching(box)) {
        for (const int channel : distinct) {
            if (patches_.look_at(channel, tile, generation()) == nullptr && !is_blank(channel, tile)) {
                missing.emplace_back(channel, tile);
            }
        }
    }
    return missing;
}

std::vector<const Patch*> PatchStore::stored_patches(std::span<const int> channels, const Box& box) {
    std::vector<const Patch*> stored;
    for (const Box& tile : tiling_.tiles_touching(box)) {
        for (const int channel : channels) {
            stored.push_back(patches_.look_at(twins_[channel], tile, generation()));
        }
    }
    return stored;
}

void PatchStore::heed_proof(std::span<const Patch* const> patches, const Box& box) {
    const auto is_inexact = [&](const Patch* patch) { return patch != nullptr && patch->count_inexact(box) > 0; };
    std::vector<Patch*> inexact;
    for (const Patch* const patch : patches) {
        if (is_inexact(patch) && std::ranges::count(inexact, patch) == 0) {
            inexact.push_back(patches_.look_at(patch->channel(), patch->box(), generation()));
        }
    }
    if (!inexact.empty()) {
        prove(inexact);
    }
    if (std::ranges::none_of(inexact, is_inexact)) {
        return;
    }
    if (owner_.whole.proof()->failure == Proof::Failure::refuse) {
        throw InputError("some trails cannot be proved exact, since only those in view are kept; give --keep-trails "
                         "view to accept guesses, --keep-trails all to store them from the start, or --trail off");
    }
    owner_.whole.proof()->has_left_out = true;
}

std::vector<const Patch*> PatchStore::give_out(std::span<const int> channels, const Box& box) {
    heartbeat_();
    make_patches(channels, box);
    std::vector<const Patch*> given = stored_patches(channels, box);
    if (owner_.whole.proof() != nullptr) {
        heed_proof(given, box);
        return given;
    }
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (given[i] != nullptr) {
            count_as_given(channels[i % channels.size()], *given[i], box);
        }
    }
    return given;
}

void PatchStore::get_trails(int channel, const Box& box, std::span<float> trails) {
    std::ranges::fill(trails, 0);
    for (const Box& band : tiling_.bands_of(box)) {
        for (const Patch* const patch : give_out(std::array{channel}, band)) {
            if (patch != nullptr) {
                patch->read(box, trails);
            }
            if (patch != nullptr && owner_.whole.proof() != nullptr) {
                patch->mark_unknown(box, trails);
            }
        }
    }
}

void PatchStore::color_patches(std::span<const Patch* const> patches, const Sampling& sampling,
                               std::span<Color> colors) const {
    const double work = static_cast<double>(channel_count * sampling.box.size.cells()) * cpu::visit_work;
    // A tile's three channels share their colors' cache lines, so they stay on one thread.
    cpu::parallel_for(std::ssize(patches) / channel_count, threads_, work, [&](Index tile) {
        for (const int channel : all_channels) {
            if (const Patch* const patch = patches[tile * channel_count + channel]) {
                patch->read_colors(sampling, channel, colors);
            }
        }
    });
}

void PatchStore::read_colors(const Sampling& sampling, std::span<Color> colors) {
    if (!sampling.rebuilds && !missing_patches(all_channels, sampling.box).empty()) {
        owner_.cells.read_colors(sampling, colors);
        color_patches(stored_patches(all_channels, sampling.box), sampling, colors);
        return;
    }
    std::ranges::fill(colors, Color{});
    for (const Box& band : tiling_.bands_of(sampling.box)) {
        color_patches(sampling.rebuilds ? give_out(all_channels, band) : stored_patches(all_channels, band), sampling,
                      colors);
    }
}

} // namespace chromalife::in_view
