#include "io/images/image.hpp"
#include "io/images/png_guard.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <memory>

namespace chromalife::io {
namespace {

class PngDecoder {
public:
    PngDecoder(std::string name, std::string_view bytes) : name_(std::move(name)), rest_(bytes) {}
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Image read_header() {
        if (info_ == nullptr) {
            throw std::bad_alloc();
        }
        run([&] {
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // Our own limit has a clearer message.
            png_set_read_fn(png_, this, supply);
            png_read_info(png_, info_);
        });
        Image image{name_, "PNG", {png_get_image_width(png_, info_), png_get_image_height(png_, info_)}, {}, {}};
        png_textp texts = nullptr;
        const int count = png_get_text(png_, info_, &texts, nullptr);
        for (const png_text& text : std::span(texts, count)) {
            image.notes[text.key] = text.text;
        }
        return image;
    }

    std::vector<Rgb> read_pixels() {
        const Size size = read_header().size;
        int passes = 0;
        run([&] {
            png_set_expand(png_);
            png_set_scale_16(png_);
            png_set_gray_to_rgb(png_);
            const png_color_16 black{};
            png_set_background(png_, &black, PNG_BACKGROUND_GAMMA_SCREEN, 0, 1);
            passes = png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
        });
        check_room_to_decode(name_, size, sizeof(Rgb));
        // Grown row by row, so that a short file with a huge header is found out before it has cost much.
        std::vector<Rgb> pixels;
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
    PngGuard guard_;
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, &guard_, PngGuard::on_error, PngGuard::on_warning);
    png_infop info_ = png_create_info_struct(png_);
};

} // namespace

bool is_png(std::string_view first_bytes) {
    return first_bytes.starts_with("\x89PNG");
}

Image read_png(const std::string& name, std::string bytes) {
    const auto file = std::make_shared<const std::string>(std::move(bytes));
    Image image = PngDecoder(name, *file).read_header();
    check_pixel_count(image);
    image.decode = [name, file] { return PngDecoder(name, *file).read_pixels(); };
    return image;
}

} // namespace chromalife::io
