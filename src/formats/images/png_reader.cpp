#include "formats/images/image.hpp"
#include "formats/images/orientation.hpp"
#include "formats/images/png_guard.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <memory>

namespace chromalife::io {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

/// The file up to its pixels, with the text and Exif chunks that follow them moved in front. Editors put these last,
/// where libpng comes to them only by unpacking every pixel.
std::string header_with_late_chunks(std::string_view file) {
    constexpr std::size_t signature_bytes = 8;
    constexpr std::size_t framing_bytes = 12; // The length, the type and the checksum.
    std::string header(file.substr(0, signature_bytes));
    std::string_view first_pixels;
    for (file.remove_prefix(header.size()); file.size() >= framing_bytes && file.substr(4, 4) != "IEND";) {
        const std::size_t length = framing_bytes + png_get_uint_32(reinterpret_cast<png_const_bytep>(file.data()));
        const std::string_view type = file.substr(4, 4);
        const bool is_note = type == "tEXt" || type == "zTXt" || type == "iTXt" || type == "eXIf";
        if (type == "IDAT" && first_pixels.empty()) {
            first_pixels = file.substr(0, framing_bytes);
        } else if ((first_pixels.empty() || is_note) && length <= file.size()) {
            // Only whole chunks: libpng takes the memory that a text claims before it finds the file too short.
            header += file.substr(0, length);
        }
        file.remove_prefix(std::min(length, file.size()));
    }
    return header.append(first_pixels);
}

/// Reads a PNG's header, and then at most one kind of pixels. They come as they are stored, and not turned.
class PngDecoder {
public:
    PngDecoder(std::string name, std::string_view bytes) : name_(std::move(name)), rest_(bytes) {}
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Size read_header() {
        if (info_ == nullptr) {
            throw std::bad_alloc();
        }
        run([&] {
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // Our own limit has a clearer message.
            // A scene with its tables may be four times libpng's default chunk limit, so a quarter as many are kept.
            png_set_chunk_malloc_max(png_, 32'000'000);
            png_set_chunk_cache_max(png_, 250);
            // Levels count as they are stored. Given a gamma, libpng would blend transparent ones in linear light.
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER,
                                        reinterpret_cast<png_const_bytep>("gAMA\0sRGB\0iCCP\0cICP"), 4);
            png_set_read_fn(png_, this, supply);
            png_read_info(png_, info_);
        });
        may_be_transparent_ = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_ALPHA) != 0 ||
                              png_get_valid(png_, info_, PNG_INFO_tRNS) != 0;
        return {png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
    }

    [[nodiscard]] bool may_be_transparent() const { return may_be_transparent_; }

    [[nodiscard]] decltype(Image::notes) notes() const {
        png_textp texts = nullptr;
        const int count = png_get_text(png_, info_, &texts, nullptr);
        decltype(Image::notes) notes;
        for (const png_text& text : std::span(texts, count)) {
            notes[text.key] = text.text;
        }
        return notes;
    }

    [[nodiscard]] Orientation orientation() const {
        png_uint_32 length = 0;
        png_bytep exif = nullptr;
        png_get_eXIf_1(png_, info_, &length, &exif);
        return Orientation({reinterpret_cast<const char*>(exif), length});
    }

    /// As Rgb they lie on black. Rgba is only for a picture that may be transparent.
    template <typename Pixel>
    std::vector<Pixel> read_pixels() {
        const Size size = read_header();
        int passes = 0;
        run([&] {
            png_set_expand(png_);
            png_set_scale_16(png_);
            png_set_gray_to_rgb(png_);
            if constexpr (std::is_same_v<Pixel, Rgb>) {
                const png_color_16 black{};
                png_set_background(png_, &black, PNG_BACKGROUND_GAMMA_SCREEN, 0, 1);
            }
            passes = png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
        });
        check_room_to_decode(name_, size, sizeof(Pixel));
        // Grown row by row, so that a short file with a huge header is found out before it has cost much.
        std::vector<Pixel> pixels;
        pixels.reserve(size.cells());
        for (Index row = 0; row < passes * size.height; ++row) {
            pixels.resize(std::min(size.cells(), (row + 1) * size.width));
            run([&] {
                png_read_row(png_, reinterpret_cast<png_bytep>(&pixels[row % size.height * size.width]), nullptr);
            });
        }
        return pixels;
    }

private:
    template <typename Calls>
    void run(Calls calls) {
        if (!PngGuard::succeeds(png_, calls)) {
            throw InputError(fmt::format("{}: the PNG is damaged: {}", name_, guard_.message()));
        }
    }

    static void supply(png_structp png, png_bytep bytes, std::size_t count) {
        std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
        if (rest.size() < count) {
            png_error(png, "it is cut short");
        }
        rest.remove_prefix(rest.copy(reinterpret_cast<char*>(bytes), count));
    }

    std::string name_;
    std::string_view rest_;
    bool may_be_transparent_ = false;
    PngGuard guard_;
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, &guard_, PngGuard::on_error, PngGuard::on_warning);
    png_infop info_ = png_create_info_struct(png_);
};

/// Empty if all are opaque.
std::vector<Rgb> opacities(const std::string& name, std::string_view file) {
    const std::vector<Rgba> inked = PngDecoder(name, file).read_pixels<Rgba>();
    std::vector<Rgb> grays;
    if (std::ranges::any_of(inked, [](Rgba pixel) { return pixel[3] < 255; })) {
        grays.resize(inked.size());
        std::ranges::transform(inked, grays.begin(), [](Rgba pixel) { return Rgb{pixel[3], pixel[3], pixel[3]}; });
    }
    return grays;
}

/// The colors on black. Black ink on transparency would vanish there, so its opacity is the picture.
std::vector<Rgb> visible_pixels(const std::string& name, std::string_view file) {
    PngDecoder decoder(name, file);
    std::vector<Rgb> pixels = decoder.read_pixels<Rgb>();
    if (decoder.may_be_transparent() && is_all_black(pixels)) {
        if (std::vector<Rgb> ink = opacities(name, file); !ink.empty()) {
            return ink;
        }
    }
    return pixels;
}

std::vector<Rgb> upright_pixels(const std::string& name, std::vector<Rgb> pixels, Size stored,
                                Orientation orientation) {
    if (orientation.is_upright() || pixels.empty()) {
        return pixels;
    }
    const Size size = orientation.upright(stored);
    check_room_to_decode(name, size, sizeof(Rgb));
    std::vector<Rgb> turned(pixels.size());
    for_each_cell(whole(stored),
                  [&](Point at) { turned[orientation.offset_of(at, size)] = pixels[whole(stored).offset_of(at)]; });
    return turned;
}

} // namespace

Image read_png(const std::string& name, std::string bytes) {
    const auto file = std::make_shared<const std::string>(std::move(bytes));
    const std::string header = header_with_late_chunks(*file);
    PngDecoder decoder(name, header);
    const Size stored = decoder.read_header();
    const Orientation orientation = decoder.orientation();
    Image image{name, "PNG", orientation.upright(stored), decoder.notes(), {}};
    check_pixel_count(image);
    image.decode = [=] { return upright_pixels(name, visible_pixels(name, *file), stored, orientation); };
    if (decoder.may_be_transparent()) {
        image.decode_opacity = [=] { return upright_pixels(name, opacities(name, *file), stored, orientation); };
    }
    return image;
}

} // namespace chromalife::io
