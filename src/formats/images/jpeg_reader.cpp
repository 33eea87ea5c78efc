#include "formats/images/image.hpp"
#include "formats/images/orientation.hpp"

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

class JpegDecoder {
public:
    JpegDecoder(std::string name, std::string_view bytes) : name_(std::move(name)), bytes_(bytes) {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = escape;
        // libjpeg would fill what is missing with gray, and only warn. At the file's end it makes up an end marker, and
        // hits that if it still needs data.
        errors_.emit_message = [](j_common_ptr jpeg, int) {
            if (jpeg->err->msg_code == JWRN_JPEG_EOF) {
                static_cast<JpegDecoder*>(jpeg->client_data)->lacks_end_ = true;
            } else if (jpeg->err->msg_code == JWRN_HIT_MARKER) {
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
        constexpr std::string_view exif_signature("Exif\0\0", 6);
        for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr && orientation_.is_upright();
             marker = marker->next) {
            const std::string_view block(reinterpret_cast<const char*>(marker->data), marker->data_length);
            if (block.starts_with(exif_signature)) {
                orientation_ = Orientation(block.substr(exif_signature.size()));
            }
        }
        return orientation_.upright({jpeg_.image_width, jpeg_.image_height});
    }

    std::vector<Rgb> read_pixels() {
        const Size upright = read_header();
        const bool inks = jpeg_.num_components == 4;
        jpeg_.out_color_space = inks ? JCS_CMYK : JCS_RGB;
        check_room_to_decode(name_, upright, jpeg_.progressive_mode != 0 ? 11 : 3);
        run([&] { jpeg_start_decompress(&jpeg_); });

        std::vector<Rgb> pixels;
        std::vector<JSAMPLE> row(std::size_t{jpeg_.output_width} * jpeg_.output_components);
        for (Index y = 0; y < jpeg_.output_height; ++y) {
            run([&, start = row.data()]() mutable { jpeg_read_scanlines(&jpeg_, &start, 1); });
            pixels.resize(upright.cells());
            for (Index x = 0; x < jpeg_.output_width; ++x) {
                const JSAMPLE* const sample = &row[x * jpeg_.output_components];
                // Adobe's CMYK is stored inverted, so each color is its ink times the black.
                const auto color = [&](int i) {
                    return static_cast<std::uint8_t>(sample[i] * (inks ? sample[3] : 255) / 255);
                };
                pixels[orientation_.offset_of({x, y}, upright)] = {color(0), color(1), color(2)};
            }
        }
        if (lacks_end_ && !is_known_whole()) {
            refuse(cut_short);
        }
        return pixels;
    }

private:
    static constexpr const char* cut_short = "it is cut short";

    /// A file may be cut between two scans, where no data is missed. Arithmetic coding never misses any.
    [[nodiscard]] bool is_known_whole() const {
        for (int i = 0; i < jpeg_.num_components; ++i) {
            const bool was_scanned = jpeg_.comp_info[i].quant_table != nullptr;
            const bool lacks_bits = jpeg_.progressive_mode != 0 &&
                                    std::ranges::any_of(jpeg_.coef_bits[i], [](int missing) { return missing != 0; });
            if (!was_scanned || lacks_bits) {
                return false;
            }
        }
        return jpeg_.arith_code == 0;
    }

    [[noreturn]] void refuse(const char* reason) const {
        throw InputError(fmt::format("{}: the JPEG is damaged: {}", name_, reason));
    }

    [[noreturn]] static void escape(j_common_ptr jpeg) {
        std::longjmp(static_cast<JpegDecoder*>(jpeg->client_data)->escape_, 1);
    }

    /// The calls must hold nothing with a destructor.
    template <typename Calls>
    void run(Calls calls) {
        if (setjmp(escape_) != 0) {
            std::array<char, JMSG_LENGTH_MAX> message{};
            errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), message.data());
            refuse(lacks_end_ ? cut_short : message.data());
        }
        calls();
    }

    std::string name_;
    std::string_view bytes_;
    Orientation orientation_;
    bool lacks_end_ = false;
    std::jmp_buf escape_{};
    jpeg_error_mgr errors_{};
    jpeg_decompress_struct jpeg_{};
};

} // namespace

Image read_jpeg(const std::string& name, std::string bytes) {
    const auto file = std::make_shared<const std::string>(std::move(bytes));
    Image image{name, "JPEG", JpegDecoder(name, *file).read_header(), {}, {}};
    check_pixel_count(image);
    image.decode = [name, file] { return JpegDecoder(name, *file).read_pixels(); };
    return image;
}

} // namespace chromalife::io
