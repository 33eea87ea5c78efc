#include "formats/opening.hpp"

using namespace chromalife;
using namespace chromalife::test;

TEST_CASE_METHOD(Opening, "gzip may be padded with zeros, and with nothing else") {
    run("printf abc | gzip > a.gz");
    const std::string member = read("a.gz");
    const auto unpacked = [&](const std::string& bytes) {
        write("b.gz", bytes);
        return io::Input(path("b.gz")).read_rest();
    };
    for (const std::size_t zeros : {1, 3, 512, 600'000}) {
        const std::string padded = member + std::string(zeros, '\0');
        CHECK(unpacked(padded) == "abc");
        CHECK(unpacked(padded + padded) == "abcabc");
        CHECK_THAT(refusal([&] { return unpacked(padded + "more"); }), mentions("damaged"));
    }
}
