#include "cli/piece_output.hpp"

#include "core/base/text.hpp"
#include "formats/streams/input.hpp"
#include "formats/streams/output_file.hpp"
#include "simulation/simulator/saving.hpp"
#include "system/platform/machine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace chromalife::cli {
namespace {

/// Where web/player.html takes the scene.
constexpr std::string_view scene_field = "%SCENE%";

std::string read_player(const OutputName& name) {
    const std::filesystem::path folder = platform::program_file().parent_path();
    const std::filesystem::path installed = folder.parent_path() / "share/chromalife/player.html";
    for (const std::filesystem::path& file : {folder / "web/player.html", installed}) {
        if (std::error_code ignored; exists(file, ignored)) {
            if (std::string player = io::Input(file).read_rest(); player.find(scene_field) != std::string::npos) {
                return player;
            }
        }
    }
    throw InputError(fmt::format("{}: this chromalife has no player for the browser; run 'scripts/web build' in its "
                                 "source, or copy a site's player.html to {}",
                                 name.text(), installed.string()));
}

class Piece final : public Output {
public:
    explicit Piece(const OutputName& name) : name_(name), page_(read_player(name)) {}

    /// The scene is taken from its start, so that a run of any length gives the same file.
    void prepare(Simulator& simulator) override {
        const std::string scene =
            reading_at(name_.text(), [&] { return portable_scene(simulator, simulator.scene()); });
        // In hexadecimal, so that nothing in it can be taken for markup.
        page_.replace(page_.find(scene_field), scene_field.size(),
                      fmt::format("{:02x}", fmt::join(std::vector<std::uint8_t>(scene.begin(), scene.end()), "")));
    }
    void finish(Simulator& /*simulator*/, bool /*interrupted*/) override {
        io::write_file(name_.path(), [&](const ByteSink& sink) { sink(page_); });
    }

private:
    OutputName name_;
    std::string page_;
};

} // namespace

std::unique_ptr<Output> make_piece_output(const OutputName& name) {
    return std::make_unique<Piece>(name);
}

} // namespace chromalife::cli
