#include "bindings/web/host/host.hpp"
#include "formats/streams/input.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::io {

struct Input::Inflater {
    std::string unpacked;
    std::size_t position = 0;
};

void Input::start_unpacking(std::string first_bytes) {
    std::string block(block_bytes, '\0');
    while (const std::size_t count = read_file(block)) {
        first_bytes.append(block, 0, count);
    }
    std::optional<std::string> bytes =
        web::bytes_in(web::ask_host("gunzip", web::view_of(first_bytes), web::most_unpacked_bytes));
    if (!bytes) {
        throw InputError(fmt::format("{}: the gzip data is damaged or cut short", name_));
    }
    inflater_ = std::make_shared<Inflater>(Inflater{std::move(*bytes)});
    check_size(std::ssize(inflater_->unpacked), web::most_unpacked_bytes);
}

std::size_t Input::read_unpacked(std::span<char> bytes) {
    const std::size_t count = inflater_->unpacked.copy(bytes.data(), bytes.size(), inflater_->position);
    inflater_->position += count;
    return count;
}

} // namespace chromalife::io
