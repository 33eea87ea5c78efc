#pragma once

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace chromalife::io {

/// A zip archive in memory, which must outlive it. All that is wrong with it is an InputError.
class ZipFile {
public:
    struct Entry {
        std::string path;
        /// Once it is unpacked.
        std::uint64_t bytes;
        /// Where the library finds it again.
        std::array<std::uint64_t, 2> position;
    };

    ZipFile(std::string name, std::string_view bytes);

    [[nodiscard]] std::vector<Entry> entries();
    /// No more is unpacked than the entry claims to hold.
    [[nodiscard]] std::string unpack(const Entry& entry);

private:
    struct Archive;

    void require(bool succeeded) const {
        if (!succeeded) {
            throw InputError(
                fmt::format("{}: the zip archive is damaged, cut short, or not packed with deflate", name_));
        }
    }
    void check_count(std::uint64_t entries) const {
        if (constexpr std::uint64_t most = 20'000; entries > most) {
            throw InputError(
                fmt::format("{} holds {} files, which is past the limit of {}; unpack it", name_, entries, most));
        }
    }

    std::string name_;
    std::shared_ptr<Archive> archive_;
};

} // namespace chromalife::io
