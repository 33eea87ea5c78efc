#pragma once

#include "core/base/text.hpp"
#include "simulation/scene/scene.hpp"

#include <random>

namespace chromalife::viewer {

/// What a playlist plays, in order.
class SceneList {
public:
    static constexpr double usual_seconds = 30;
    static constexpr std::size_t most_scenes = 10'000;

    struct Item {
        /// One of the two is empty.
        std::string preset;
        std::filesystem::path file;
        double seconds;

        [[nodiscard]] std::string name() const { return preset.empty() ? file.string() : preset; }
    };

    /// Each list has presets, files and folders between commas, any of them with @SECONDS. Without a list, it is the
    /// built-in presets. Each scene gets the settings and the stencils of `flags`.
    SceneList(std::span<const std::string> lists, double seconds_each, bool shuffles, const Request& flags);

    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] double seconds_each() const { return seconds_each_; }
    /// Null before the first move.
    [[nodiscard]] const Item* current() const { return place_ < 0 ? nullptr : &items_[place_]; }
    /// Goes to a preset, if it has that one.
    void seek(const std::string& preset);
    /// A shuffled list has each scene once before any comes again.
    const Item& move(bool is_forward);

    /// Opens the current one with `open(request)`. Where a stated size does not suit a scene, it goes without. Each
    /// opening of a scene draws a seed, unless the flags state one.
    template <typename Open>
    auto open_current(Open open, std::optional<std::uint64_t> seed = std::nullopt) const {
        Request request = request_for(items_.at(place_), seed);
        try {
            return open(request);
        } catch (const InputError&) {
            if (std::erase_if(request.settings, [](const StatedSetting& one) { return one.key == "size"; }) == 0) {
                throw;
            }
            return open(request);
        }
    }
    /// The first that is not broken. Throws an InputError if all are.
    [[nodiscard]] ResolvedScene resolve_first(const Notify& notify);

private:
    void add(std::string_view text);
    [[nodiscard]] Request request_for(const Item& item, std::optional<std::uint64_t> seed) const;

    std::vector<Item> items_;
    double seconds_each_;
    bool shuffles_;
    Request flags_;
    Index place_ = -1;
    std::mt19937_64 random_{draw_seed()};
};

} // namespace chromalife::viewer
