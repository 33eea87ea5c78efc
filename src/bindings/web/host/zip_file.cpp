#include "formats/zip_file.hpp"

#include "bindings/web/host/host.hpp"

namespace chromalife::io {

struct ZipFile::Archive {
    std::string_view bytes;
};

ZipFile::ZipFile(std::string name, std::string_view bytes)
    : name_(std::move(name)), archive_(std::make_shared<Archive>(Archive{bytes})) {}

std::vector<ZipFile::Entry> ZipFile::entries() {
    const web::val listed = web::ask_host("listZip", web::view_of(archive_->bytes));
    require(!listed.isUndefined());
    check_count(listed["length"].as<unsigned>());
    std::vector<Entry> all;
    for (const web::val& entry : emscripten::vecFromJSArray<web::val>(listed)) {
        all.push_back({entry["name"].as<std::string>(),
                       static_cast<std::uint64_t>(entry["originalSize"].as<double>()),
                       {all.size()}});
    }
    return all;
}

std::string ZipFile::unpack(const Entry& entry) {
    std::optional<std::string> bytes =
        web::bytes_in(web::ask_host("unzip", web::view_of(archive_->bytes), static_cast<unsigned>(entry.position[0])));
    require(bytes && bytes->size() == entry.bytes);
    return std::move(bytes).value();
}

} // namespace chromalife::io
