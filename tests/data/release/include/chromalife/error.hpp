#pragma once

#include <chromalife/export.hpp>

#include <stdexcept>

namespace chromalife {

/// A failure, with a one-line message that names the cause.
class CHROMALIFE_VISIBLE Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A failure that other input would avoid: a bad setting or file, or a world that does not fit in memory.
class CHROMALIFE_VISIBLE InputError : public Error {
public:
    using Error::Error;
};

} // namespace chromalife
