#pragma once

#include <stdexcept>

namespace chromalife {

/// A failure, with a one-line message that names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A failure that other input would avoid: a bad setting or file, or a world that does not fit in memory.
class InputError : public Error {
public:
    using Error::Error;
};

} // namespace chromalife
