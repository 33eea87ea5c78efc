#include "engine/cells/gpu/pool.hpp"

#include "engine/cells/gpu/shaders.hpp"

#include <bit>
#include <cstring>

namespace chromalife::gpu {
namespace {

using plane::tile_side;
using plane::Tiles;

/// Keys count this many blocks to each side of an origin.
constexpr Index key_reach = 1 << 15;
constexpr Index fewest_places = 1 << 10;
/// Its keys fill the 16 MiB that OpenGL 4.3 promises a storage block.
constexpr Index most_places = 1 << 22;
/// The generations from one look at how full the table is to the next.
constexpr std::int64_t stretch = 1024;

/// What the pools of one rule share.
struct PoolSetting {
    int planes;
    int deepest;
    gl::Shader deep_step;
    gl::Shader single_step;
    gl::Device device;
    gl::Queue queue;
    gl::ProgramCache programs;
};

/// As in pool.glsl.
struct PoolStatus {
    std::uint32_t blocks_used = 0;
    std::uint32_t has_overflowed = 0;
    std::uint32_t blocks_collected = 0;
};

/// A hash table of blocks on the device, of one size: shaders/gpu/pool.glsl.
class PoolTable {
public:
    /// `places` is a power of two, and `origin` the block that has the middle key.
    PoolTable(PoolSetting& setting, Index places, Point origin)
        : setting_(setting), places_(places), columns_(std::min<Index>(places, 8192)), origin_(origin),
          clock_(setting.deepest, list_horizon),
          cells_("blocks", gl::rgba32ui,
                 gl::ivec(columns_, places / columns_ * block_size.height, 3 * setting.planes)) {
        for (gl::Buffer* const buffer : {&keys_, &stamps_, &entries_, &cargo_keys_}) {
            buffer->reserve(places * Index{sizeof(std::uint32_t)}, GL_DYNAMIC_COPY);
        }
        headers_.reserve(2 * sizeof(glm::uvec3), GL_DYNAMIC_COPY);
        status_.assign(std::vector<PoolStatus>(1), GL_DYNAMIC_READ);
        run_upkeep("CLEAR", places_);
    }

    [[nodiscard]] static double bytes_needed(Index places, int planes) {
        return static_cast<double>(places * (3 * planes * block_size.height * Index{sizeof(CellGroup)} + 16));
    }

    [[nodiscard]] Index places() const { return places_; }
    /// These two wait for the device.
    [[nodiscard]] PoolStatus status() const { return status_.read<PoolStatus>(1).front(); }
    [[nodiscard]] double updates() const { return tally_.read() * static_cast<double>(block_size.cells()); }

    void load(const Tiles& tiles);
    void advance(std::int64_t generations);
    [[nodiscard]] Tiles collect(PoolStatus before);

private:
    /// The texels that hold so many blocks on their way.
    [[nodiscard]] Size cargo_size(Index blocks) const {
        return {std::min(blocks, columns_), ceil_div(blocks, columns_) * block_size.height};
    }
    [[nodiscard]] Index cargo_texel(Size cargo, Index block, Index row) const {
        return (block / columns_ * block_size.height + row) * cargo.width + block % columns_;
    }
    gl::Uniforms& use(const gl::Shader& shader);
    void run_upkeep(const char* job, Index blocks);
    void survey();

    PoolSetting& setting_;
    Index places_;
    Index columns_;
    Point origin_;
    SleepClock clock_;
    int slot_ = 0;
    gl::Texture cells_;
    gl::Buffer keys_;
    gl::Buffer stamps_;
    gl::Buffer entries_;
    gl::Buffer headers_;
    gl::Buffer cargo_keys_;
    gl::Buffer status_;
    gl::Tally tally_;
};

gl::Uniforms& PoolTable::use(const gl::Shader& shader) {
    stamps_.bind_storage(0);
    headers_.bind_storage(2);
    status_.bind_storage(3);
    keys_.bind_storage(4);
    cargo_keys_.bind_storage(5);
    entries_.bind_storage(6);
    tally_.bind();
    cells_.bind_image(0, GL_READ_WRITE);
    return setting_.programs.use(shader)
        .set("capacity_shift", std::countr_zero(static_cast<std::uint64_t>(places_)))
        .set("column_shift", std::countr_zero(static_cast<std::uint64_t>(columns_)))
        .set("present_layer", slot_ * setting_.planes);
}

void PoolTable::run_upkeep(const char* job, Index blocks) {
    setting_.queue.dispatch(use({"pool_upkeep.comp", {{job, ""}}})
                                .set("planes", setting_.planes)
                                .set("stamp", clock_.edit_stamp())
                                .set("latest_asleep", clock_.latest_asleep(0)),
                            gl::ivec(blocks, 1, 1), job == std::string_view("SURVEY") ? 1 : 64 * setting_.planes);
}

void PoolTable::survey() {
    headers_.assign(std::vector(2, glm::uvec3(0, 1, 1)), GL_DYNAMIC_COPY);
    run_upkeep("SURVEY", places_);
}

/// The column and row of the block that holds a tile's upper half.
Point block_of(Point tile) {
    return {tile.x >> 1, 2 * tile.y};
}

void PoolTable::load(const Tiles& tiles) {
    std::vector<std::uint32_t> keys;
    std::vector<Index> upper_blocks;
    for (const auto& [place, tile] : tiles) {
        const Point block = block_of(place);
        const auto key =
            static_cast<std::uint32_t>((block.y - origin_.y + key_reach) << 16 | (block.x - origin_.x + key_reach));
        if (keys.empty() || keys[keys.size() - 2] != key) { // Two tiles side by side share their blocks.
            keys.insert(keys.end(), {key, key + (1U << 16)});
        }
        upper_blocks.push_back(std::ssize(keys) - 2);
    }
    const Size cargo = cargo_size(std::ssize(keys));
    std::vector<std::array<std::uint64_t, 2>> texels(cargo.cells());
    for (int plane = 0; plane < setting_.planes; ++plane) {
        for (auto upper = upper_blocks.begin(); const auto& [place, tile] : tiles) {
            for (Index row = 0; row < tile_side; ++row) {
                texels[cargo_texel(cargo, *upper + row / block_size.height, row % block_size.height)][place.x & 1] =
                    tile[plane * tile_side + row];
            }
            ++upper;
        }
        cells_.write({0, 0, 2 * setting_.planes + plane}, gl::ivec(cargo.width, cargo.height, 1), texels.data());
    }
    cargo_keys_.assign(keys, GL_DYNAMIC_COPY);
    run_upkeep("LOAD", std::ssize(keys));
    survey();
}

void PoolTable::advance(std::int64_t generations) {
    while (generations > 0) {
        const SleepClock::Pass pass = clock_.begin_pass(generations >= clock_.deepest() ? clock_.deepest() : 1);
        use(pass.depth > 1 ? setting_.deep_step : setting_.single_step)
            .set("next_layer", (1 - slot_) * setting_.planes)
            .set("stamp", pass.stamp);
        const Index accesses = (block_size.height + 2 * pass.depth) * (3 + pass.depth) * setting_.planes;
        setting_.queue.dispatch_indirect(headers_, 0, places_ / 4 * accesses);
        slot_ = 1 - slot_;
        generations -= pass.depth;
        if (pass.stamp > 0) {
            survey();
        }
    }
}

Tiles PoolTable::collect(PoolStatus before) {
    before.blocks_collected = 0;
    status_.assign(std::vector{before}, GL_DYNAMIC_READ);
    run_upkeep("COLLECT", places_);
    const Index blocks = status().blocks_collected;
    Tiles tiles;
    if (blocks == 0) {
        return tiles;
    }
    const std::vector<std::uint32_t> keys = cargo_keys_.read<std::uint32_t>(blocks);
    const Size cargo = cargo_size(blocks);
    std::vector<std::array<std::uint64_t, 2>> texels(cargo.cells());
    for (int plane = 0; plane < setting_.planes; ++plane) {
        cells_.read({0, 0, 2 * setting_.planes + plane}, gl::ivec(cargo.width, cargo.height), texels.data());
        for (Index block = 0; block < blocks; ++block) {
            const Point place{origin_.x + (keys[block] & 0xffff) - key_reach,
                              origin_.y + (keys[block] >> 16) - key_reach};
            for (const Index half : {0, 1}) {
                std::array<std::uint64_t, block_size.height> rows{};
                for (Index row = 0; row < block_size.height; ++row) {
                    rows[row] = texels[cargo_texel(cargo, block, row)][half];
                }
                if (std::ranges::max(rows) != 0) {
                    plane::Tile& tile =
                        tiles.try_emplace({2 * place.x + half, place.y >> 1}, setting_.planes * tile_side)
                            .first->second;
                    std::ranges::copy(rows, &tile[plane * tile_side + (place.y & 1) * block_size.height]);
                }
            }
        }
    }
    return tiles;
}

/// Its cells leave the device only at the end of each call, and when they outgrow their table.
class DevicePool final : public plane::BlockPool {
public:
    explicit DevicePool(std::shared_ptr<PoolSetting> setting) : setting_(std::move(setting)) {}

    Progress advance(const Tiles& tiles, std::int64_t generations, Tiles& later,
                     const std::function<void()>& heartbeat) override {
        if (!table_ && !load(tiles)) {
            return {};
        }
        std::int64_t made = 0;
        PoolStatus status;
        const auto is_crowded = [&] { return status.blocks_used > table_->places() / 2; };
        while (made < generations && generations_in_reach_ > 0 && !is_crowded()) {
            heartbeat();
            const std::int64_t now = std::min({generations - made, stretch, generations_in_reach_});
            table_->advance(now);
            status = table_->status();
            if (status.has_overflowed != 0) {
                least_places_ = 2 * table_->places();
                table_.reset();
                return advance(tiles, generations, later, heartbeat);
            }
            made += now;
            generations_in_reach_ -= now;
        }
        later = table_->collect(status);
        const double updates = table_->updates();
        const Progress progress{made, updates - std::exchange(updates_told_, updates)};
        if (generations_in_reach_ == 0 ||
            is_crowded()) { // A new table leaves out the blocks that ships have passed through.
            table_.reset();
        }
        return progress;
    }

    void let_go() override { table_.reset(); }

private:
    /// False if the cells lie too far apart for the keys, or are too many for the device.
    [[nodiscard]] bool load(const Tiles& tiles) {
        Box blocks;
        for (const auto& [place, tile] : tiles) {
            blocks = box_around(blocks, {block_of(place), {1, 2}});
        }
        const Point origin{blocks.origin.x + blocks.size.width / 2, blocks.origin.y + blocks.size.height / 2};
        // Nothing moves faster than a cell a generation.
        const Index to_last_key =
            std::min((key_reach - 4 - blocks.size.width / 2) * block_size.width,
                     (key_reach - 4 - std::min(blocks.size.height / 2, key_reach)) * block_size.height);
        const Index farthest = std::max(std::abs(origin.x) * block_size.width, std::abs(origin.y) * block_size.height);
        // A tile by itself has twelve blocks in and around it, and one among others has one.
        const Index wanted = std::min<Index>(12 * std::ssize(tiles), blocks.size.longest_side() < 2 * key_reach
                                                                         ? widened(blocks, {1, 1}).size.cells()
                                                                         : most_places);
        const auto places =
            static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(std::max(3 * wanted, least_places_))));
        if (to_last_key < stretch || farthest > max_coordinate / 2 || places > most_places ||
            PoolTable::bytes_needed(places, setting_->planes) >
                static_cast<double>(setting_->device.free_bytes()) / 2) {
            return false;
        }
        generations_in_reach_ = to_last_key;
        updates_told_ = 0;
        table_.emplace(*setting_, places, origin).load(tiles);
        return true;
    }

    std::shared_ptr<PoolSetting> setting_;
    std::optional<PoolTable> table_;
    Index least_places_ = fewest_places;
    /// Until a block might lie beyond the keys.
    std::int64_t generations_in_reach_ = 0;
    double updates_told_ = 0;
};

} // namespace

std::function<std::unique_ptr<plane::BlockPool>()> pool_maker(const Rule& rule, const EngineOptions& options,
                                                              const gl::Device& device) {
    const int deepest = listed_depth(std::min(deepest_for_registers(rule), options.fuse.value_or(max_fuse)));
    const auto setting = std::make_shared<PoolSetting>(PoolSetting{1 + age_planes(rule),
                                                                   deepest,
                                                                   pool_step_shader(rule, deepest),
                                                                   pool_step_shader(rule, 1),
                                                                   device,
                                                                   gl::Queue(device, options.progress),
                                                                   {}});
    return [setting] { return std::make_unique<DevicePool>(setting); };
}

} // namespace chromalife::gpu
