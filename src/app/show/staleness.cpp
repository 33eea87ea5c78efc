#include "app/show/staleness.hpp"

#include "engine/device_images.hpp"

#include <numeric>
#include <utility>

namespace chromalife::viewer {

namespace {

constexpr Index look_side = 384;
constexpr Index bytes_per_cell = 4;

/// Each state's color is that state, in its own channel.
StateInks states_as_they_are() {
    StateInks inks;
    for (int channel = 0; channel < channel_count; ++channel) {
        for (int state = 0; state < max_states; ++state) {
            inks.of_states[channel][state].color[channel] = static_cast<std::uint8_t>(state);
        }
    }
    return inks;
}

} // namespace

void StalenessWatch::begin_look(const Simulator& simulator) {
    const auto [first, all] = simulator.subject();
    const Size size{std::min(all.width, look_side), std::min(all.height, look_side)};
    const Box box{{first.x + (all.width - size.width) / 2, first.y + (all.height - size.height) / 2, all.depth / 2},
                  size};
    Look& look = under_way_.emplace(Look{simulator.generation(), box});
    look.cells.resize(bytes_per_cell * size.cells());
    if (DeviceImages* const images = simulator.engine().device_images()) {
        if (!reader_) {
            reader_.emplace().image = gl::Texture("look", gl::rgba8, gl::ivec(look_side, look_side, 1));
        }
        images->gather_states({box}, states_as_they_are(), reader_->image);
        reader_->readback.start(reader_->image, gl::ivec(size.width, size.height));
        return;
    }
    std::vector<std::uint8_t> states(size.cells());
    for (int channel = 0; channel < channel_count; ++channel) {
        simulator.engine().read_cells(channel, box, states);
        for (std::size_t i = 0; i < states.size(); ++i) {
            look.cells[bytes_per_cell * i + channel] = states[i];
        }
    }
}

bool StalenessWatch::complete_look(Engine& engine) {
    Look& look = *under_way_;
    if (const std::optional<Census> census = look.population ? std::nullopt : engine.poll_population()) {
        look.population = std::reduce(census->population.begin(), census->population.end());
    }
    if (reader_ && reader_->readback.has_arrived()) {
        reader_->readback.finish(
            [&](const std::uint8_t* texels) { std::copy_n(texels, look.cells.size(), look.cells.begin()); });
    }
    return look.population && !(reader_ && reader_->readback.is_under_way());
}

bool StalenessWatch::are_alike(const Look& earlier, const Look& later) {
    const std::int64_t alive = std::ssize(later.cells) - std::ranges::count(later.cells, 0);
    if (earlier.box != later.box || (alive == 0 && later.population > 0) ||
        100 * std::abs(*earlier.population - *later.population) > later.population) {
        return false;
    }
    const std::int64_t changed = std::transform_reduce(earlier.cells.begin(), earlier.cells.end(), later.cells.begin(),
                                                       std::int64_t{0}, std::plus{}, std::not_equal_to{});
    return 20 * changed <= alive;
}

bool StalenessWatch::is_stale(const Simulator& simulator, double seconds) {
    // Looks fall on any phase of an oscillator, so among several one is likely to match.
    constexpr std::size_t most_looks = 10;
    constexpr std::size_t recent_looks = 3;
    constexpr int looks_to_be_sure = 4;
    since_look_ += seconds;
    if (!under_way_ && since_look_ >= 0.5 &&
        (looks_.empty() || simulator.generation() >= looks_.back().generation + 5)) {
        since_look_ = 0;
        begin_look(simulator);
    }
    if (!under_way_ || !complete_look(simulator.engine())) {
        return false;
    }
    Look look = std::exchange(under_way_, std::nullopt).value();
    const auto older = std::ssize(looks_) - static_cast<Index>(std::min(looks_.size(), recent_looks));
    const bool repeats =
        std::any_of(looks_.begin(), looks_.begin() + older, [&](const Look& one) { return are_alike(one, look); });
    stale_looks_ = repeats || look.population == 0 ? stale_looks_ + 1 : std::max(0, stale_looks_ - 1);
    looks_.push_back(std::move(look));
    if (looks_.size() > most_looks) {
        looks_.pop_front();
    }
    return stale_looks_ >= looks_to_be_sure;
}

} // namespace chromalife::viewer
