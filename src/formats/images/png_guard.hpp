#pragma once

#include <png.h>

#include <string>

namespace chromalife::io {

/// libpng reports a failure by longjmp. This turns it into a result.
class PngGuard {
public:
    /// Runs calls into libpng. They must hold nothing with a destructor. If it returns false, message() says why.
    template <typename Calls>
    [[nodiscard]] static bool succeeds(png_structp png, Calls calls) {
        if (setjmp(png_jmpbuf(png)) != 0) {
            return false;
        }
        calls();
        return true;
    }

    [[nodiscard]] const std::string& message() const { return message_; }

    /// libpng's callbacks, with a PngGuard as the error pointer.
    [[noreturn]] static void on_error(png_structp png, png_const_charp text) {
        static_cast<PngGuard*>(png_get_error_ptr(png))->message_ = text;
        png_longjmp(png, 1);
    }
    static void on_warning(png_structp /*png*/, png_const_charp /*text*/) {}

private:
    std::string message_;
};

} // namespace chromalife::io
