#include "io/images/image.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <csetjmp>
#include <cstdio>
#include <memory>

// These need FILE and size_t declared first, and the second needs the first.
#include <jpeglib.h>

#include <jerror.h>

namespace chromalife::io {
namespace {

/// The orientation tag of an Exif block, from 1 to 8; 1 if it has none.
int exif_orientation(std::string_view block) {
    constexpr std::string_view signature("Exif\0\0", 6);
    if (!block.starts_with(signature)) {
        return 1;
    }
    const std::string_view tiff = block.substr(signature.size());
    const auto number = [&](std::size_t at, std::size_t bytes) {
        std::size_t value = 0;
        for (std::size_t i = 0; i < bytes && at + bytes <= tiff.size(); ++i) {
            value = value << 8 | static_cast<unsigned char>(tiff[tiff[0] == 'M' ? at + i : at + bytes - 1 - i]);
        }
        return value;
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t i = 0; i < number(directory, 2); ++i) {
        const std::size_t entry = directory + 2 + 12 * i;
        if (const std::size_t value = number(entry + 8, 2); number(entry, 2) == 0x112 && value >= 1 && value <= 8) {
            return static_cast<int>(value);
        }
    }
    return 1;
}

class JpegDecoder {
public:
    JpegDecoder(std::string name, std::string_view bytes) : name_(std::move(name)), bytes_(bytes) {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = &escape_;
        errors_.error_exit = escape;
        // libjpeg would fill what is missing with gray, and only warn.
        errors_.emit_message = [](j_common_ptr jpeg, int) {
            if (jpeg->err->msg_code == JWRN_JPEG_EOF || jpeg->err->msg_code == JWRN_HIT_MARKER) {
                escape(jpeg);
            }
        };
    }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

    Size read_header() {
        run([&] {
            jpeg_CreateDecompress(&jpeg_, JPEG_LIB_VERSION, sizeof(jpeg_));
            jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes_.data()),
                         static_cast<unsigned long>(bytes_.size()));
            jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xffff);
            jpeg_read_header(&jpeg_, TRUE);
        });
        for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr && orientation_ == 1;
             marker = marker->next) {
            orientation_ = exif_orientation({reinterpret_cast<const char*>(marker->data), marker->data_length});
        }
        const Size stored{jpeg_.image_width, jpeg_.image_height};
        return orientation_ > 4 ? Size{stored.height, stored.width} : stored;
    }

    std::vector<Rgb> read_pixels() {
        const Box upright = whole(read_header());
        const bool inks = jpeg_.num_components == 4;
        jpeg_.out_color_space = inks ? JCS_CMYK : JCS_RGB;
        check_room_to_decode(name_, upright.size, jpeg_.progressive_mode != 0 ? 11 : 3);
        run([&] { jpeg_start_decompress(&jpeg_); });

        std::vector<Rgb> pixels;
        std::vector<JSAMPLE> row(std::size_t{jpeg_.output_width} * jpeg_.output_components);
        for (Index y = 0; y < jpeg_.output_height; ++y) {
            run([&, start = row.data()]() mutable { jpeg_read_scanlines(&jpeg_, &start, 1); });
            pixels.resize(upright.size.cells());
            for (Index x = 0; x < jpeg_.output_width; ++x) {
                const JSAMPLE* const sample = &row[x * jpeg_.output_components];
                // Adobe's CMYK is stored inverted, so each color is its ink times the black.
                const auto color = [&](int i) {
                    return static_cast<std::uint8_t>(sample[i] * (inks ? sample[3] : 255) / 255);
                };
                pixels[upright.offset_of(turned({x, y}, upright.size))] = {color(0), color(1), color(2)};
            }
        }
        return pixels;
    }

private:
    [[nodiscard]] Point turned(Point stored, Size upright) const {
        const Point at = orientation_ > 4 ? Point{stored.y, stored.x} : stored;
        const int quarter = (orientation_ - 1) % 4;
        return {quarter == 1 || quarter == 2 ? upright.width - 1 - at.x : at.x,
                quarter >= 2 ? upright.height - 1 - at.y : at.y};
    }

    [[noreturn]] static void escape(j_common_ptr jpeg) {
        std::longjmp(*static_cast<std::jmp_buf*>(jpeg->client_data), 1);
    }

    /// The calls must hold nothing with a destructor.
    template <typename Calls>
    void run(Calls calls) {
        if (setjmp(escape_) != 0) {
            std::array<char, JMSG_LENGTH_MAX> message{};
            errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), message.data());
            throw InputError(fmt::format("{}: the JPEG is damaged: {}", name_, message.data()));
        }
        calls();
    }

    std::string name_;
    std::string_view bytes_;
    int orientation_ = 1;
    std::jmp_buf escape_{};
    jpeg_error_mgr errors_{};
    jpeg_decompress_struct jpeg_{};
};

} // namespace

bool is_jpeg(std::string_view first_bytes) {
    return first_bytes.starts_with("\xff\xd8\xff");
}

Image read_jpeg(const std::string& name, std::string bytes) {
    const auto file = std::make_shared<const std::string>(std::move(bytes));
    Image image{name, "JPEG", JpegDecoder(name, *file).read_header(), {}, {}};
    check_pixel_count(image);
    image.decode = [name, file] { return JpegDecoder(name, *file).read_pixels(); };
    return image;
}

} // namespace chromalife::io
