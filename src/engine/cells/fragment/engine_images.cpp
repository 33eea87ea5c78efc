// What views and graphs take from the FragmentEngine.
#include "engine/cells/fragment/fragment_engine.hpp"

namespace chromalife::fragment {
namespace {

Population sum_of_rows(std::span<const glm::uvec4> rows) {
    Population population{};
    for (const glm::uvec4& row : rows) {
        for (int channel = 0; channel < channel_count; ++channel) {
            population[channel] += row[channel];
        }
    }
    return population;
}

} // namespace

std::optional<DeviceImages::Exposed> FragmentEngine::expose(const Box& /*box*/) {
    catch_up();
    // A view would want the cells of all channels in one texture.
    return trails_ ? std::optional(Exposed{&trails_->texture(), 0, {}}) : std::nullopt;
}

gl::Uniforms& FragmentEngine::use_to_gather(const char* flag, const Sampling& sampling) {
    const Box& box = sampling.box;
    return use_on_channels(passes_, channels_shader("fragment_gather.frag", world(), flag), world(), channels_)
        .set("full_level", world().has_levels() ? world().full_level() : 0)
        .set("factor", sampling.factor)
        .set("first_cell", gl::ivec(box.origin.x, box.origin.y))
        .set("end_cell", gl::ivec(box.end().x, box.end().y));
}

void FragmentEngine::draw_gathered(const Sampling& sampling, const gl::Texture& image) {
    passes_.draw(image, 0, 1, gl::ivec(sampling.blocks().width, sampling.blocks().height),
                 channel_count * sampling.factor * sampling.factor);
}

void FragmentEngine::gather(const Sampling& sampling, const gl::Texture& image, int highlight) {
    catch_up();
    use_to_gather(trails_ ? "TRAILS" : nullptr, sampling).set("highlight", highlight);
    if (trails_) {
        passes_.sample("trails", trails_->texture());
    }
    draw_gathered(sampling, image);
}

void FragmentEngine::gather_trails(const Box& box, const gl::Texture& image) {
    catch_up();
    use_to_gather("FINE", {box});
    passes_.sample("trails", trails_->texture());
    draw_gathered({box}, image);
}

void FragmentEngine::gather_states(const Sampling& sampling, const StateInks& inks, const gl::Texture& image) {
    if (std::exchange(uploaded_inks_, inks) != inks) {
        inks_.assign(std::as_bytes(std::span(inks.of_states)));
    }
    const auto [red, green, blue] = inks.background;
    use_to_gather("STATES", sampling).set("background", glm::uvec3(red, green, blue));
    passes_.sample("inks", inks_.texture());
    draw_gathered(sampling, image);
}

void FragmentEngine::read_colors(const Sampling& sampling, std::span<Color> colors) {
    sampling.volume ? Engine::read_colors(sampling, colors) : color_reader_.read(*this, sampling, colors);
}

void FragmentEngine::count_rows() {
    const Index blocks = ceil_div(world().size.width, block_cells);
    use_on_channels(passes_, channels_shader("fragment_census.frag", world()), world(), channels_)
        .set("blocks_in_row", blocks);
    passes_.draw(row_counts_, 0, 1, row_counts_.size(), channel_count * blocks);
}

Population FragmentEngine::population() {
    count_rows();
    std::vector<glm::uvec4> rows(world().size.height);
    row_counts_.read({}, row_counts_.size(), rows.data());
    return sum_of_rows(rows);
}

std::optional<Census> FragmentEngine::poll_population() {
    std::optional<Census> census;
    if (counts_on_their_way_.has_arrived()) {
        counts_on_their_way_.finish([&](const std::uint8_t* texels) {
            const auto rows = static_cast<std::size_t>(world().size.height);
            census = {counted_generation_, sum_of_rows({reinterpret_cast<const glm::uvec4*>(texels), rows})};
        });
    } else if (!counts_on_their_way_.is_under_way()) {
        count_rows();
        counts_on_their_way_.start(row_counts_, row_counts_.size());
        counted_generation_ = generation();
    }
    return census;
}

} // namespace chromalife::fragment
