#include "formats/images/orientation.hpp"

namespace chromalife::io {

Orientation::Orientation(std::string_view exif) {
    const auto number = [&](std::size_t at, std::size_t bytes) {
        std::size_t value = 0;
        for (std::size_t i = 0; i < bytes && at + bytes <= exif.size(); ++i) {
            value = value << 8 | static_cast<unsigned char>(exif[exif[0] == 'M' ? at + i : at + bytes - 1 - i]);
        }
        return value;
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t i = 0; i < number(directory, 2); ++i) {
        const std::size_t entry = directory + 2 + 12 * i;
        if (const std::size_t value = number(entry + 8, 2); number(entry, 2) == 0x112 && value >= 1 && value <= 8) {
            tag_ = static_cast<int>(value);
            return;
        }
    }
}

} // namespace chromalife::io
