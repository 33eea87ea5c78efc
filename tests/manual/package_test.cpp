#include "manual/pages.hpp"
#include "support/catch.hpp"

#include <fmt/format.h>

#include <regex>

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// A home folder, with the build folder where the manual expects it.
class Home : public Shell {
public:
    Home() { std::filesystem::create_directory_symlink(CHROMALIFE_BUILD_FOLDER, path("build")); }

    [[nodiscard]] static std::string shown(const std::string& start) {
        const std::vector<std::string> commands = commands_on(source_path("docs/reference/install.md"));
        const auto found =
            std::ranges::find_if(commands, [&](const std::string& one) { return one.starts_with(start); });
        REQUIRE(found != commands.end());
        return *found;
    }

    void install() const { run("HOME=$PWD; " + shown("cmake --install")); }

    /// Builds and runs the manual's example, with `finding` in the place of its way to find the library.
    void check_example(const std::string& finding, const std::string& flags) const {
        const auto page = source_path("docs/reference/library.md");
        std::filesystem::create_directory(path("example"));
        write("example/main.cpp", code_blocks(page, "cpp").at(0));
        write("example/CMakeLists.txt",
              std::regex_replace(code_blocks(page, "cmake").at(0), std::regex("find_package.*"), finding));
        run(fmt::format("cd example; CXX='{}' cmake -B out -G Ninja {}; cmake --build out", CHROMALIFE_COMPILER,
                        flags));
        CHECK(run("cd example; out/example") == code_blocks(page, "text").at(0));
        CHECK(exists("example/life.png"));
    }
};

} // namespace

TEST_CASE_METHOD(Home, "the example builds against the installed library, wherever it is moved") {
    install();
    run("mv .local moved");
    check_example("$&",
                  "-DCMAKE_PREFIX_PATH=$PWD/../moved '-DCMAKE_CXX_FLAGS=" CHROMALIFE_FLAGS " -Wall -Wextra -Werror'");
}

TEST_CASE_METHOD(Home, "the example builds with FetchContent, which builds neither our program nor our tests") {
    run(fmt::format("git init -q -b main chromalife; cd '{}'; "
                    "cp -r CMakeLists.txt cmake include presets shaders src tests third_party \"$OLDPWD/chromalife\"; "
                    "cd -; cd chromalife; git add .; git -c user.name=test -c user.email= commit -qm copy",
                    source_path().string()));
    // Kernels for more instruction sets would only take long to compile.
    check_example(
        replaced(code_blocks(source_path("docs/reference/library.md"), "cmake").at(1), "<url>",
                 "file://" + path("chromalife").string()),
        "-DCMAKE_BUILD_TYPE=None -DCMAKE_DISABLE_FIND_PACKAGE_glfw3=ON -DCMAKE_DISABLE_FIND_PACKAGE_Catch2=ON "
        "-DCMAKE_CXX_FLAGS=-DHWY_COMPILE_ONLY_STATIC");
    CHECK_THAT(run("cmake --install example/out --prefix host >&2; find . -name '*_tests' -o -path ./host"),
               is_empty());
}

TEST_CASE_METHOD(Home, "the man page and the desktop entry are well formed, and the man page has every flag") {
    install();
    run("desktop-file-validate .local/share/applications/chromalife.desktop; "
        "test -s .local/share/icons/hicolor/scalable/apps/chromalife.svg; "
        "mandoc -Tlint -Werror .local/share/man/man1/chromalife.1");
    const std::string page = run("mandoc -Tascii .local/share/man/man1/chromalife.1 | sed 's/.\\x08//g'");
    const std::string flags =
        run("for c in '' run bench; do .local/bin/chromalife $c --help; done | grep -oE -- '--[a-z0-9-]+'");
    REQUIRE(split(flags, '\n').size() > 100);
    for (const std::string_view flag : split(trimmed(flags), '\n')) {
        CHECK(page.find(flag) != std::string::npos);
    }
    CHECK_THAT(page, mentions("Ctrl+Z") && mentions("'cells-{channel}.rle'"));
}

TEST_CASE_METHOD(Home, "bash, zsh and fish complete commands, flags, values and files") {
    install();
    write("gun.rle", "3o!");
    write("bash", R"(source .local/share/bash-completion/completions/chromalife
        read -ra COMP_WORDS <<<"$1"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _chromalife chromalife "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}")");
    write("fish", R"(source .local/share/fish/vendor_completions.d/chromalife.fish; complete -C $argv[1] | cut -f1)");
    // zsh completes only at a terminal. Enter then prints the last word of the line.
    write("zsh", R"(zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell 'fpath+=(.local/share/zsh/site-functions); autoload compinit; compinit -uD'
        zpty -w shell 'chromalife() { print "<$@[-1]>" }'
        zpty -w shell "$1"$'\t'; zpty -r shell seen '*<[a-z-]*>*'; print -r -- ${${seen##*<}%%>*})");
    for (const auto& [typed, completed] : {std::pair{"ben", "bench"},
                                           {"--fulls", "--fullscreen"},
                                           {"--vers", "--version"},
                                           {"run --save-t", "--save-trails"},
                                           {"--preset bubb", "bubbles"},
                                           {"run -n 1 --palette emb", "ember"},
                                           {"run --edges d", "dead"},
                                           {"bench --mode li", "live"},
                                           {"info gu", "gun.rle"},
                                           {"run -o gu", "gun.rle"}}) {
        for (const char* shell : {"bash", "fish", "zsh"}) {
            INFO(shell << ": " << typed);
            CHECK(run(fmt::format("HOME=$PWD PATH=$PWD/.local/bin:$PATH timeout 20 {0} ./{0} 'chromalife {1}'", shell,
                                  typed)) == std::string(completed) + '\n');
        }
    }
}

TEST_CASE_METHOD(Home, "the .tar.gz runs where it is unpacked, and the .deb's dependencies can be met") {
    run(shown("cpack") + " -B \"$PWD/packages\"");
    run("tar xf packages/*.tar.gz; chromalife-*/bin/chromalife run --preset rain -n 3 -o rain.png");
    // Whatever one of its files needs is in it too, or is on every system.
    CHECK(run("cd chromalife-*; find bin lib -type f | xargs readelf -d 2>/dev/null | grep -oP 'NEEDED.*\\[\\K[^]]+' | "
              "sort -u | "
              "while read name; do [ -n \"$(find lib -name $name)\" ] || echo ${name%%.so*}; done | "
              "grep -vE '^(ld-linux.*|lib(c|m|dl|rt|pthread))$' || true; ls lib/chromalife/spare/libEGL*") ==
          "libgcc_s\nlibstdc++\nlib/chromalife/spare/libEGL.so.1\n");
    CHECK_THAT(run("ldd chromalife-*/bin/chromalife"), mentions("lib/chromalife/libglfw") && !mentions("spare"));
    if (!std::filesystem::exists("/etc/debian_version")) { // CPack makes no .deb elsewhere.
        return;
    }
    CHECK_THAT(run("dpkg-deb -f packages/*.deb Depends"),
               mentions("libglfw3") && mentions("libpng") && mentions("libegl1") && !mentions("-dev"));
    CHECK_THAT(run("dpkg-deb -c packages/*.deb"), mentions("usr/bin/chromalife") && mentions("man1/chromalife.1.gz") &&
                                                      mentions("chromalifeConfig.cmake"));
    run(replaced(replaced(shown("sudo apt install"), "sudo apt", "apt --simulate"), "build/", ""));
}
