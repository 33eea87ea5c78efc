#include "system/gl/drivers.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <utility>

namespace chromalife::gl {

bool is_software_renderer(std::string_view name) {
    constexpr std::array parts{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render", "GDI Generic"};
    return std::ranges::any_of(parts, [&](const char* part) { return name.find(part) != std::string_view::npos; });
}

std::int64_t usable_memory(const MemoryAnswers& answers) {
    if (answers.is_software) {
        return answers.host_free;
    }
    // No driver says whether its chip is integrated, but one that is has little memory set aside, or none.
    // AMD's set aside the most, and they are the ones that tell of a shared pool.
    const std::int64_t most_set_aside = std::int64_t{answers.shared_free ? 2048 : 512} << 20;
    const std::int64_t own = answers.dedicated_free.value_or(0);
    const std::int64_t dedicated = answers.dedicated.value_or(own);
    if (dedicated > most_set_aside) {
        return own; // What a card borrows lies across its bus, and would slow it tenfold or more.
    }
    const std::int64_t spare = answers.host_free / 2;
    if (dedicated == 0 && answers.shared_free.value_or(0) == 0) {
        return spare;
    }
    // A driver that is silent about its shared pool is trusted with a small one.
    constexpr std::int64_t small_pool = std::int64_t{1} << 30;
    return answers.shared_free ? own + std::min(*answers.shared_free, spare)
                               : std::max(own, std::min(small_pool, spare));
}

bool is_fault(GLenum type, GLenum severity) {
    // NVIDIA's driver gives its hints and reports low and medium severities.
    const bool is_hint =
        (type == GL_DEBUG_TYPE_PERFORMANCE || type == GL_DEBUG_TYPE_OTHER) && severity != GL_DEBUG_SEVERITY_HIGH;
    return severity != GL_DEBUG_SEVERITY_NOTIFICATION && !is_hint;
}

std::size_t choose_device(std::span<const Device> devices, std::optional<int> wanted, int turn) {
    if (!wanted) {
        const auto kind = [&](std::size_t number) {
            return std::pair(devices[number].has_compute, !devices[number].is_software);
        };
        std::vector<std::size_t> numbers(devices.size());
        std::iota(numbers.begin(), numbers.end(), 0);
        std::ranges::stable_sort(numbers, std::greater{}, [&](std::size_t number) {
            return std::pair(kind(number), devices[number].dedicated_bytes.value_or(0));
        });
        return numbers[turn % std::ranges::count(numbers, kind(numbers.front()), kind)];
    }
    if (*wanted >= std::ssize(devices)) {
        std::string list;
        for (std::size_t number = 0; number < devices.size(); ++number) {
            list += fmt::format("{}{}: {}", number == 0 ? "" : "; ", number, devices[number].name);
        }
        throw InputError(fmt::format("--device: there is no device {}; found {}", *wanted, list));
    }
    return *wanted;
}

std::string unreached_card_advice(std::span<const Device> devices, bool has_nvidia_card) {
    if (!has_nvidia_card || !std::ranges::all_of(devices, &Device::is_software)) {
        return "";
    }
    return "there is an NVIDIA card, but its OpenGL driver was not found; start a container with "
           "NVIDIA_DRIVER_CAPABILITIES=all, or install the driver's graphics libraries, or set "
           "__EGL_VENDOR_LIBRARY_FILENAMES to its 10_nvidia.json";
}

} // namespace chromalife::gl
