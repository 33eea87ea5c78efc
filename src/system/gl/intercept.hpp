#pragma once

#include <glad/gl.h>

#include <functional>
#include <utility>

namespace chromalife::gl {

/// Takes the place of one OpenGL function while it lives, as in Intercept<&glad_glLinkProgram>. It counts the calls,
/// and passes them on to the driver or to a stand-in.
template <auto* pointer, typename Function = std::remove_pointer_t<std::remove_pointer_t<decltype(pointer)>>>
class Intercept;

template <auto* pointer, typename Result, typename... Arguments>
class Intercept<pointer, Result(Arguments...)> {
public:
    explicit Intercept(std::function<Result(Arguments...)> stand_in = *pointer)
        : driver(std::exchange(*pointer, call)), stand_in_(std::move(stand_in)) {
        living() = this;
    }
    Intercept(const Intercept&) = delete;
    Intercept& operator=(const Intercept&) = delete;
    ~Intercept() { *pointer = driver; }

    Result (*driver)(Arguments...);
    int calls = 0;

private:
    /// The present Intercept. It is static, since OpenGL's functions take no user pointer.
    static Intercept*& living() {
        static Intercept* one = nullptr; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
        return one;
    }

    static Result call(Arguments... arguments) {
        ++living()->calls;
        return living()->stand_in_(arguments...);
    }

    std::function<Result(Arguments...)> stand_in_;
};

} // namespace chromalife::gl
