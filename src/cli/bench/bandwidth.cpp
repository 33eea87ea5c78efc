#include "cli/bench/bandwidth.hpp"

#include "cli/bench/workload.hpp"
#include "core/base/philox.hpp"
#include "engine/cells/cpu/large_array.hpp"
#include "engine/cells/cpu/parallel.hpp"
#include "system/gl/queue.hpp"

#include <cstring>

namespace chromalife::bench {
namespace {

/// The trails of a world of 4096x4096, or what there is room for.
Index bytes_to_copy(std::int64_t free_bytes) {
    return std::clamp<Index>(free_bytes / 4, 1 << 20, 192 << 20);
}

template <typename Copy>
double best_bandwidth(Index bytes, Copy copy) {
    double shortest = seconds_for(copy);
    for (int run = 0; run < 5; ++run) {
        shortest = std::min(shortest, seconds_for(copy));
    }
    return 2 * static_cast<double>(bytes) / shortest;
}

} // namespace

double host_copy_bandwidth(int threads) {
    const Index share = bytes_to_copy(platform::free_memory()) / threads;
    const cpu::LargeArray<char> source(share * threads);
    const cpu::LargeArray<char> target(share * threads);
    std::memset(source.data(), 1, share * threads);
    return best_bandwidth(share * threads, [&] {
        cpu::parallel_for(threads, threads,
                          [&](Index i) { std::memcpy(target.data() + i * share, source.data() + i * share, share); });
    });
}

double device_copy_bandwidth(const gl::Device& device) {
    constexpr Index row_texels = 2048;
    const glm::ivec3 size = gl::ivec(row_texels, bytes_to_copy(device.free_bytes()) / (16 * row_texels), 1);
    gl::Texture source("copy source", gl::rgba32ui, size);
    const gl::Texture target("copy target", gl::rgba32ui, size);
    // Noise, because GPUs compress what is regular on its way to memory.
    std::vector<PhiloxBlock> noise(row_texels);
    for (int y = 0; y < size.y; ++y) {
        std::ranges::generate(noise, [next = PhiloxBlock{}, y]() mutable { return next = philox(next, y); });
        source.write({0, y, 0}, {size.x, 1, 1}, noise.data());
    }
    gl::Program program({"copy.comp", {}});
    gl::Queue queue;
    // A real GPU makes one copy in less time than a wait for it takes, so several are timed together.
    const int copies = device.is_software ? 1 : 16;
    const auto repeated = [&](auto copy) {
        return best_bandwidth(16 * row_texels * size.y * copies, [&] {
            for (int i = 0; i < copies; ++i) {
                copy();
            }
            gl::finish();
        });
    };
    source.bind_sampler(0);
    target.bind_image(0, GL_WRITE_ONLY);
    const double by_shader = repeated([&] { queue.dispatch(program.use(), size, 2, gl::lanes_for(device)); });
    gl::barrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    return std::max(by_shader, repeated([&] {
                        glCopyImageSubData(source.name(), GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, target.name(),
                                           GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, size.x, size.y, 1);
                    }));
}

} // namespace chromalife::bench
