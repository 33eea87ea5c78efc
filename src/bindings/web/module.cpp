// What core.js exports.
#include "bindings/web/controls.hpp"
#include "bindings/web/device_test.hpp"
#include "bindings/web/host/webgl.hpp"
#include "bindings/web/library_calls.hpp"
#include "bindings/web/stage.hpp"
#include "engine/cells/cpu/cpu_engine.hpp"
#include "simulation/simulator/options.hpp"

#include <emscripten/bind.h>

namespace chromalife::web {
namespace {

/// All that one worker runs: a stage, a library's world, or the test of the device.
class Core {
public:
    /// `unfitness` says why the gpu engine is not to be used, if an earlier test has found so.
    explicit Core(const std::string& unfitness) {
        std::optional<gl::Device> device = open_webgl();
        if (!device) {
            backends_.emplace(); // It finds no other context either.
            return;
        }
        if (device->unfitness.empty() && !unfitness.empty()) {
            device->unfitness = unfitness;
        }
        backends_.emplace(*device);
    }

    /// Answers with {"result": ...} or {"error": ..., "isInput": ...}.
    std::string call(const std::string& name, const std::string& arguments) {
        Json answer;
        try {
            answer["result"] = dispatch(name, Json::parse(arguments));
        } catch (const std::bad_alloc&) {
            answer = {{"error", "there is not enough memory for that"}, {"isInput", true}};
        } catch (const std::exception& error) {
            answer = {{"error", error.what()}, {"isInput", dynamic_cast<const InputError*>(&error) != nullptr}};
        }
        return answer.dump(-1, ' ', false, Json::error_handler_t::replace);
    }

private:
    Json dispatch(std::string_view name, const Json& arguments) {
        const gl::Device* const device = backends_->device();
        if (name == "machine") {
            return {{"version", CHROMALIFE_VERSION},
                    {"keys", option_keys()},
                    {"cpu", cpu::device_name()},
                    {"device", device != nullptr ? device->name : ""},
                    {"driver", device != nullptr ? device->version : ""},
                    {"isSoftware", device != nullptr && device->is_software},
                    {"unfitness", device != nullptr ? device->unfitness : ""}};
        }
        if (name == "controls") {
            return controls();
        }
        if (name == "concern") {
            return concern_about(resolve(Opening(arguments).request));
        }
        if (name == "mistake") {
            static_cast<void>(read_program(arguments.at("text").get<std::string>()));
            return nullptr;
        }
        if (name == "cases") {
            return list_cases(device);
        }
        if (name == "case") {
            return run_case(arguments.at("number").get<std::size_t>(), device);
        }
        if (name == "bench") {
            return measure_speed(arguments, *backends_);
        }
        if (name == "vet") {
            return vet();
        }
        if (name == "create") {
            return world_.emplace(arguments, *backends_).call("describe", {});
        }
        if (name == "open" && !stage_) {
            stage_.emplace(arguments, *backends_);
            return nullptr;
        }
        if (!world_ && !stage_) {
            throw InputError("no world is open");
        }
        return world_ ? world_->call(name, arguments) : stage_->call(name, arguments);
    }

    /// Comes before any world. Keeps the gpu engine off a device that gets even a small one wrong, and returns the
    /// fault.
    std::string vet() {
        std::optional<gl::Device> device =
            backends_->device() != nullptr ? std::optional(*backends_->device()) : std::nullopt;
        std::string fault = device && device->unfitness.empty() ? quick_fault(*device) : "";
        if (!fault.empty()) {
            device->unfitness = "this device failed the check";
            backends_.emplace(*device);
        }
        return fault;
    }

    std::optional<OpenGlBackends> backends_;
    std::optional<LibraryWorld> world_;
    std::optional<Stage> stage_;
};

} // namespace

EMSCRIPTEN_BINDINGS(chromalife) {
    emscripten::class_<Core>("Core").constructor<std::string>().function("call", &Core::call);
}

} // namespace chromalife::web
