#include "core/rules/mnca.hpp"
#include "core/rules/rule_notations.hpp"
#include "core/rules/rule_scanner.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace chromalife {
namespace {

constexpr std::string_view channel_letters = "RGB";

/// Its digits tell its radius.
Neighborhood read_sized_mask(RuleScanner& scanner) {
    int digits = 0;
    for (RuleScanner ahead = scanner; std::isxdigit(static_cast<unsigned char>(ahead.peek())) != 0; ahead.skip()) {
        ++digits;
    }
    int radius = 1;
    while (radius * (radius + 1) < digits && radius < max_radius) {
        ++radius;
    }
    return {Shape::custom, radius, read_mask_bits(scanner, radius)};
}

Mnca::Region read_region(RuleScanner& scanner) {
    Mnca::Region region;
    if (const std::size_t channel = channel_letters.find(scanner.peek()); channel != std::string_view::npos) {
        region.channel = static_cast<int>(channel);
        scanner.skip();
    }
    std::vector<CountRange> rings;
    for (bool has_more = true; has_more; has_more = scanner.accept("+")) {
        if (!region.mask && scanner.accept("@")) {
            region.mask = read_sized_mask(scanner);
        } else {
            const int inner = scanner.number("a ring", 0, max_radius);
            rings.push_back({inner, scanner.accept("-") ? scanner.number("the last ring", inner, max_radius) : inner});
        }
    }
    region.rings = Counts(std::move(rings));
    return region;
}

Mnca::Update read_update(RuleScanner& scanner, std::span<const int> sizes) {
    const int neighborhood = scanner.peek() - 'A';
    if (neighborhood < 0 || neighborhood >= std::ssize(sizes)) {
        scanner.fail(sizes.size() == 1 ? "expected a, the only neighborhood"
                                       : fmt::format("expected a neighborhood from a to {}",
                                                     static_cast<char>('a' + sizes.size() - 1)));
    }
    scanner.skip();
    const CountRange counts = scanner.range(sizes[neighborhood]);
    scanner.expect("=");
    return {neighborhood, counts, scanner.number("the new state", 0, 1) == 1};
}

std::string range_text(CountRange range) {
    return range.low == range.high ? std::to_string(range.low) : fmt::format("{}-{}", range.low, range.high);
}

std::string region_text(const Mnca::Region& region) {
    std::vector<std::string> parts;
    std::ranges::transform(region.rings.ranges(), std::back_inserter(parts), range_text);
    if (region.mask) {
        parts.push_back(fmt::format("@{}", mask_digits(*region.mask)));
    }
    return fmt::format("{}{}", region.channel ? channel_names.at(*region.channel).substr(0, 1) : "",
                       fmt::join(parts, "+"));
}

} // namespace

Rule parse_mnca(std::string_view text) {
    RuleScanner scanner(text, "MNCA/5-7,1-3/a20-21=1,a38-62=0,b6-10=0");
    Mnca mnca;
    std::vector<int> sizes;
    scanner.expect("MNCA/");
    for (bool has_more = true; has_more; has_more = scanner.accept(",")) {
        if (sizes.size() == Mnca::max_neighborhoods) {
            scanner.fail(fmt::format("a rule has at most {} neighborhoods", Mnca::max_neighborhoods));
        }
        sizes.push_back(static_cast<int>(mnca.neighborhoods.emplace_back(read_region(scanner)).offsets().size()));
    }
    scanner.expect("/");
    for (bool has_more = true; has_more; has_more = scanner.accept(",")) {
        if (mnca.updates.size() == Mnca::max_updates) {
            scanner.fail(fmt::format("a rule has at most {} updates", Mnca::max_updates));
        }
        mnca.updates.push_back(read_update(scanner, sizes));
    }
    scanner.expect_end();
    return rule_of(std::move(mnca));
}

std::string to_string(const Mnca& mnca) {
    std::vector<std::string> regions;
    std::ranges::transform(mnca.neighborhoods, std::back_inserter(regions), region_text);
    std::vector<std::string> updates;
    std::ranges::transform(mnca.updates, std::back_inserter(updates), [](const Mnca::Update& update) {
        return fmt::format("{}{}={:d}", static_cast<char>('a' + update.neighborhood), range_text(update.counts),
                           update.lives);
    });
    return fmt::format("MNCA/{}/{}", fmt::join(regions, ","), fmt::join(updates, ","));
}

} // namespace chromalife
