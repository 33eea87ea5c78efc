#include "formats/images/png_writer.hpp"

#include "formats/images/png_guard.hpp"

#include <chromalife/error.hpp>

namespace chromalife::io {

struct PngWriter::Encoder {
    explicit Encoder(ByteSink destination) : sink(std::move(destination)) {}
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder() { png_destroy_write_struct(&png, &info); }

    /// The sink may throw, so it is not called from within libpng.
    template <typename Calls>
    void run(Calls calls) {
        if (!PngGuard::succeeds(png, calls)) {
            throw Error("cannot make the PNG: " + guard.message());
        }
        sink(encoded);
        encoded.clear();
    }

    static void collect(png_structp from, png_bytep bytes, std::size_t count) {
        static_cast<Encoder*>(png_get_io_ptr(from))->encoded.append(reinterpret_cast<const char*>(bytes), count);
    }

    ByteSink sink;
    std::string encoded;
    PngGuard guard;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &guard, PngGuard::on_error, PngGuard::on_warning);
    png_infop info = png_create_info_struct(png);
};

PngWriter::PngWriter(Frame frame, const std::map<std::string, std::string>& notes, ByteSink sink, PixelFormat format,
                     bool is_smooth)
    : encoder_(std::make_unique<Encoder>(std::move(sink))) {
    png_structp png = encoder_->png;
    png_infop info = encoder_->info;
    if (info == nullptr) {
        throw std::bad_alloc();
    }
    std::vector<png_text> texts;
    for (const auto& [key, value] : notes) {
        png_text& text = texts.emplace_back();
        text.compression = value.size() > 1024 ? PNG_ITXT_COMPRESSION_zTXt : PNG_ITXT_COMPRESSION_NONE;
        text.key = const_cast<char*>(key.c_str());
        text.text = const_cast<char*>(value.c_str());
    }
    encoder_->run([&] {
        png_set_write_fn(png, encoder_.get(), Encoder::collect, [](png_structp) {});
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_set_IHDR(png, info, static_cast<png_uint_32>(frame.width), static_cast<png_uint_32>(frame.height),
                     format.bits, format.has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        // With crisp cells, prediction only makes the file larger and slower.
        png_set_filter(png, PNG_FILTER_TYPE_BASE, is_smooth ? PNG_FILTER_UP : PNG_FILTER_NONE);
        png_set_compression_level(png, frame.width * frame.height > 1 << 24 ? 1 : 4);
        png_set_text(png, info, texts.data(), static_cast<int>(texts.size()));
        png_write_info(png, info);
    });
}

PngWriter::~PngWriter() = default;

void PngWriter::write_row(std::string_view pixels) {
    encoder_->run([&] { png_write_row(encoder_->png, reinterpret_cast<png_const_bytep>(pixels.data())); });
}

void PngWriter::finish() {
    encoder_->run([&] { png_write_end(encoder_->png, nullptr); });
}

} // namespace chromalife::io
