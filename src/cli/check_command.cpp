#include "cli/check/check.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "engine/cells/cpu/cpu_engine.hpp"
#include "simulation/opengl/opengl_backends.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace chromalife::cli {
namespace {

struct Failure {
    std::string command;
    std::string fault;
};

struct CheckReport {
    std::string device = "none";
    std::string driver = "none";
    bool software_renderer = false;
    /// Why the device is not what the user may expect.
    std::string remark;
    std::size_t passed = 0;
    std::vector<Failure> failures;
};

std::string to_text(const CheckReport& report) {
    std::string text = fmt::format("chromalife {}\nDevice: {}{}\nDriver: {}\nCPU:    {}\n", CHROMALIFE_VERSION,
                                   report.device, report.software_renderer ? ", a software renderer and not a GPU" : "",
                                   report.driver, cpu::device_name());
    text += report.remark.empty() ? "" : fmt::format("Note:   {}\n", report.remark);
    for (const auto& [command, fault] : report.failures) {
        text += fmt::format("\nFAILED: {}\n        {}\n", command, fault);
    }
    return text + fmt::format("\n{} passed, {} failed\n", report.passed, report.failures.size());
}

std::string to_json(const CheckReport& report) {
    using Json = nlohmann::ordered_json;
    Json failures = Json::array();
    for (const auto& [command, fault] : report.failures) {
        failures.push_back({{"command", command}, {"fault", fault}});
    }
    const Json object{{"version", CHROMALIFE_VERSION}, {"device", report.device},
                      {"driver", report.driver},       {"software_renderer", report.software_renderer},
                      {"cpu", cpu::device_name()},     {"passed", report.passed},
                      {"failed", failures.size()},     {"failures", failures}};
    return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace

int check_command(const Arguments& arguments) {
    OpenGlBackends context(arguments.engine_options().device);
    CheckReport report;
    if (const gl::Device* const device = context.device()) {
        report = {device->name, device->version, device->is_software, context.advice()};
    }
    std::vector<check::Case> cases = check::cases(report.software_renderer);
    std::erase_if(cases, [&](const check::Case& one) { return !check::applies_to(one, context.device()); });
    if (context.device() == nullptr) { // One failure says it all.
        report.failures.push_back(
            {"chromalife run --engine gpu -n 1", "it needs OpenGL 3.3; " + context.shortcoming()});
    }
    {
        ProgressBar progress("checking", std::ssize(cases));
        for (std::int64_t done = 0; const check::Case& one : cases) {
            progress.update(done++);
            if (std::string fault = check::find_fault(one, context.device()); !fault.empty()) {
                report.failures.push_back({one.command(), std::move(fault)});
            } else {
                ++report.passed;
            }
        }
    }
    print_result(arguments.has("--json") ? to_json(report) : to_text(report));
    return report.failures.empty() ? 0 : 1;
}

} // namespace chromalife::cli
