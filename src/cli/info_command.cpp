#include "app/remote/sound_input.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "core/base/text.hpp"
#include "core/rules/rule_tree.hpp"
#include "engine/cells/cpu/cpu_engine.hpp"
#include "engine/cells/gpu/gpu_engine.hpp"
#include "formats/document.hpp"
#include "formats/video/camera.hpp"
#include "simulation/opengl/opengl_backends.hpp"

#include <fmt/format.h>

namespace chromalife::cli {
namespace {

std::string line(std::string_view label, std::string_view text) {
    return text.empty() ? "" : fmt::format("{:<17}{}\n", fmt::format("{}:", label), text);
}

std::string largest_worlds(const Capacity& capacity, bool is_in_host) {
    const auto largest = [&](const char* rule, TrailMode trail) {
        World world{.trail = trail};
        world.rules.fill(parse_rule(rule));
        const Index side = largest_side(world, least_footprint({}, capacity), capacity.free_bytes);
        return to_string({side, side, side}, world.dimensions());
    };
    const auto cost = [&](Size size) { return format_bytes(least_footprint({}, capacity)({.size = size})); };
    const Index in_view =
        largest_side({}, footprint_in_view({}, {least_footprint({}, capacity), capacity.free_bytes, is_in_host}),
                     capacity.free_bytes);
    return line("  free memory", format_bytes(static_cast<double>(capacity.free_bytes))) +
           line("  largest world",
                fmt::format("{} with trails, {} with those in view, {} without", largest("Life", TrailMode::state),
                            to_string({in_view, in_view}, 2), largest("Life", TrailMode::off))) +
           line("  in 3D", fmt::format("{} with trails, {} without", largest("4555", TrailMode::state),
                                       largest("4555", TrailMode::off))) +
           line("  narrow worlds", fmt::format("rows are padded, so 1x{0} needs {1}, and {0}x1 {2}", max_side_2d,
                                               cost({1, max_side_2d}), cost({max_side_2d, 1})));
}

std::string describe_devices(const gl::HeadlessContext& context) {
    std::string text;
    for (std::size_t number = 0; number < context.devices().size(); ++number) {
        text += line(fmt::format("--device {}", number),
                     context.devices()[number].name + (number == context.device_number() ? " (in use)" : ""));
    }
    return text;
}

std::string describe_machine(std::optional<int> device_number) {
    OpenGlBackends context(device_number);
    std::string text;
    if (const gl::Device* const device = context.device()) {
        text += line("device", device->name + (device->is_software ? ", a software renderer and not a GPU" : ""));
        text += line("  OpenGL", device->version);
        text += line("  textures",
                     fmt::format("{} texels a side, {} in 3D", device->max_texture_side, device->max_volume_side));
    }
    if (context.has_compute()) {
        text += largest_worlds(gpu::GpuEngine::capacity(*context.device()), context.device()->is_software);
    } else {
        text += line("gpu engine",
                     context.device() != nullptr
                         ? "in fragment shaders, for 2D rules of radius 1 and programs; others need OpenGL 4.3"
                         : "needs OpenGL 3.3; " + context.shortcoming());
    }
    if (const gl::HeadlessContext* const headless = context.headless()) {
        text += describe_devices(*headless) + line("advice", context.advice());
    }
    text += line("cpu", fmt::format("{}, {} threads", cpu::device_name(), cpu::available_threads()));
    text += largest_worlds(cpu::CpuEngine::capacity({}), true);
    const std::vector<std::string> sounds = remote::SoundInput::all_names();
    for (const std::string& name : sounds) {
        text += line("sound input", name);
    }
    for (const io::CameraName& camera : io::list_cameras()) {
        text += line("camera", fmt::format("{} ({})", camera.name, camera.device));
    }
    return text + line("sound input", sounds.empty() ? "none" : "");
}

std::string describe(const io::Pattern& pattern) {
    const int dimensions = pattern.is_volume ? 3 : 2;
    std::string text = line("pattern", pattern.format) + line("title", printable(pattern.title)) +
                       line("size", to_string(pattern.size, dimensions)) +
                       line("population", std::to_string(pattern.population));
    text += line("warning", pattern.warning);
    if (pattern.highest_state > 1) {
        text += line("highest state", std::to_string(pattern.highest_state));
    }
    text +=
        line("rule", pattern.rule ? to_string(*pattern.rule)
                                  : (pattern.rule_problem.empty() ? "not stated, so B3/S23" : pattern.rule_problem));
    if (pattern.grid) {
        text += line("grid", fmt::format("{}, edges {}", to_string(pattern.grid->size, dimensions),
                                         to_string(pattern.grid->edges)));
    }
    return text;
}

std::string describe(const io::CellArray& array) {
    const io::Pattern& first = array.channels.front();
    std::string text = line("pattern", first.format) + line("size", to_string(first.size, first.is_volume ? 3 : 2));
    for (std::size_t channel = 0; channel < array.channels.size(); ++channel) {
        const io::Pattern& one = array.channels[channel];
        text += line(channel_names.at(channel),
                     fmt::format("{} cells, of states up to {}", one.population, one.highest_state));
    }
    return text;
}

std::string settings_of(const io::SceneFile& scene) {
    static_cast<void>(world_at(scene, max_generation));
    std::string text = line("description", printable(scene.description)) + line("credit", printable(scene.credit));
    for (const StatedSetting& setting : scene.settings) {
        text += line(setting.key, is_program(setting.text) ? "the program " + read_program(setting.text).name
                                                           : printable(setting.text));
    }
    for (int channel = 0; channel < channel_count; ++channel) {
        if (const auto& source = scene.start.patterns[channel]) {
            text +=
                line(channel_names[channel], source->file.empty() ? "a pattern in the scene" : source->file.string());
        }
    }
    const auto count = [](std::ptrdiff_t number) { return number > 0 ? std::to_string(number) : ""; };
    const auto changes = std::ranges::count_if(scene.keyframes, &Edit::empty, &Keyframe::edit);
    return text + line("image", scene.start.image.string()) +
           line("start", scene.start.stored_cells ? "stored cells" : "") + line("keyframes", count(changes)) +
           line("edits", count(std::ssize(scene.keyframes) - changes));
}

std::string describe(const io::Image& image) {
    const std::optional<io::SceneFile> settings = io::settings_in(image);
    return line("image", fmt::format("{}{}", image.format, settings ? ", with settings" : "")) +
           line("size", to_string(image.size, 2)) + (settings ? settings_of(*settings) : "");
}

std::string describe(const io::SceneFile& scene) {
    return line("scene", "TOML") + settings_of(scene);
}

std::string describe(const io::Replay& replay) {
    return line("picture", fmt::format("PNG, {}, with its scene", to_string(replay.image.size, 2))) +
           line("generation", std::to_string(replay.generation)) + settings_of(replay.scene);
}

std::string describe(const io::Checkpoint& checkpoint) {
    const bool has_cells = checkpoint.header.has_cells;
    const std::int64_t guesses =
        has_cells ? io::read_checkpoint_state(*checkpoint.rest, checkpoint.world(), nullptr).guesses : 0;
    // Its keyframes may have changed what the scene began with.
    io::SceneFile present = checkpoint.scene;
    if (!present.keyframes.empty()) {
        std::erase_if(present.settings, [](const auto& one) { return can_be_keyframed(find_setting(one.key)); });
        const Settings settings{checkpoint.world(), {}};
        for (const SettingValue& value : chromalife::describe(settings)) {
            if (can_be_keyframed(*value.setting)) {
                present.settings.push_back(as_stated(value, settings));
            }
        }
    }
    return line("checkpoint", has_cells ? "whole" : "a journal, which replays") +
           line("generation", std::to_string(checkpoint.header.generation)) +
           line("inexact trails", guesses > 0 ? std::to_string(guesses) : "") + settings_of(present);
}

std::string describe(const RuleProgram& program) {
    std::string text = line("format", "rule program") + line("rule", program.name) +
                       line(program.has_levels ? "levels" : "states", std::to_string(program.states)) +
                       line("radius", std::to_string(program.circuit.radius)) +
                       line("cost", fmt::format("{} operations a cell, of at most {}", program.circuit.cost(),
                                                RuleProgram::max_cost)) +
                       line("plane", program.keeps_empty_space ? "yes" : "no, since empty space may come alive");
    for (const RuleProgram::Parameter& one : program.parameters) {
        text += line("param", fmt::format("{} = {} in {}..{}", one.name, one.usual, one.range.low, one.range.high));
    }
    return text;
}

std::string describe(const RuleTree& tree) {
    std::string text =
        line("rule table", tree.name) +
        line("neighbors", fmt::format("{}{}", tree.inputs.size() - 1, tree.is_hexagonal ? ", hexagonal" : "")) +
        line("tree", fmt::format("{} entries", tree.nodes.size()));
    for (int state = 0; state < tree.states; ++state) {
        const auto [red, green, blue] = tree.colors[state];
        text += line(fmt::format("state {}", state),
                     trimmed(fmt::format("{:02x}{:02x}{:02x} {}", red, green, blue, tree.state_names[state])));
    }
    return text;
}

std::string describe(const io::Catalog& catalog, const io::Creature& creature) {
    std::string text = line("creature", creature.name) + line("code", creature.code);
    if (!creature.rule) {
        return text + line("rule", creature.problem);
    }
    const std::vector<io::CreatureChannel> channels = io::channels_of(catalog, creature);
    return text + line("size", to_string(channels[0].pattern.size, 2)) +
           line("channels", std::to_string(channels.size())) + line("rule", to_string(*creature.rule));
}

std::string describe(const io::Catalog& catalog) {
    std::string text =
        line("catalog", fmt::format("Lenia, {} creatures by number, code and name", catalog.creatures.size()));
    for (std::size_t i = 0; i < catalog.creatures.size(); ++i) {
        const io::Creature& one = catalog.creatures[i];
        const std::string name = one.rule ? one.name : fmt::format("{} (cannot run: {})", one.name, one.problem);
        text += fmt::format("{:>5}  {}\n", i + 1, trimmed(fmt::format("{:<16} {}", one.code, name)));
    }
    return text;
}

std::string describe_file(Request request) {
    io::Document document = io::read_document(request.file);
    if (const auto* const catalog = std::get_if<io::Catalog>(&document);
        catalog != nullptr && (catalog->creatures.size() == 1 || !request.creature.empty())) {
        return describe(*catalog, io::find_creature(*catalog, request.creature, print_notice));
    }
    io::TableSearch& tables = request.tables;
    tables.add_folder_of(request.file);
    if (auto* const pattern = std::get_if<io::Pattern>(&document)) {
        tables.find_table(*pattern);
    } else if (auto* const scene = std::get_if<io::SceneFile>(&document)) {
        tables.find_tables(*scene, request.file.parent_path());
    }
    return std::visit(
        [&]<typename Contents>(const Contents& contents) {
            if constexpr (std::is_same_v<Contents, io::HeldRuleFile>) {
                return describe(*tables.compile(contents));
            } else {
                return describe(contents);
            }
        },
        document);
}

} // namespace

int info_command(const Arguments& arguments) {
    print_result(arguments.has("FILE") ? describe_file(arguments.request())
                                       : describe_machine(arguments.engine_options().device));
    return 0;
}

} // namespace chromalife::cli
