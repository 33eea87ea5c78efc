#include "cli/check/check.hpp"
#include "core/base/text.hpp"
#include "support/debug_context.hpp"
#include "system/gl/intercept.hpp"
#include "system/gl/shader_source.hpp"

using namespace chromalife;
using namespace chromalife::test;

namespace {

/// Changes a piece of text in each shader that also has `mark`, on its way to the driver.
gl::Intercept<&glad_glShaderSource> sabotage(const std::string& mark, const std::string& before,
                                             const std::string& after) {
    return gl::Intercept<&glad_glShaderSource>(
        [=, driver = glShaderSource](GLuint shader, GLsizei, const GLchar* const* texts, const GLint*) {
            const std::string source = *texts;
            const std::string text = source.find(mark) != std::string::npos ? replaced(source, before, after) : source;
            const char* const changed = text.c_str();
            driver(shader, 1, &changed, nullptr);
        });
}

std::string first_fault(const gl::Device& device, const std::string& flag = "") {
    for (const check::Case& one : check::cases(true)) {
        if (!check::applies_to(one, nullptr) && one.flags.find(flag) != std::string::npos) {
            if (std::string fault = check::find_fault(one, &device); !fault.empty()) {
                return fault;
            }
        }
    }
    return "";
}

/// Spares the cases that come before the first to use a shader.
std::string flag_that_needs(std::string_view shader) {
    for (const auto& [start, flag] : {std::pair{"textbook", "textbook"},
                                      {"lenia", "Lenia"},
                                      {"tree", "WireWorld"},
                                      {"volume", "3D"},
                                      {"wide", "R5,"},
                                      {"pool", "infinite"},
                                      {"program", "random("},
                                      {"sleep", "center"},
                                      {"compare", "center"},
                                      {"fold_blinkers", "center"}}) {
        if (shader.starts_with(start)) {
            return flag;
        }
    }
    return "";
}

} // namespace

TEST_CASE_METHOD(DebugContext, "check fails when any one of the engines' kernels does nothing") {
    for (const EmbeddedFile& file : gl::shader_files()) {
        // Those are the benchmark's, a view's and a loop's.
        if (file.name.ends_with(".comp") && file.name != "copy.comp" && file.name != "gather_states.comp" &&
            file.name != "merge.comp") {
            INFO(file.name);
            const std::string_view from_comment = file.text.substr(file.text.find("//"));
            const std::string first_comment(from_comment.substr(0, from_comment.find('\n')));
            const auto broken = sabotage(first_comment, "void main() {", "void main() { return;");
            CHECK_THAT(first_fault(device(), flag_that_needs(file.name)), mentions(", not "));
        }
    }
    static_cast<void>(gl::take_debug_messages());
}

TEST_CASE_METHOD(DebugContext, "check finds a fault that only one variant has, and one in a trail's last bit") {
    {
        const auto broken = sabotage("#define DEPTH 6", "row.halo << 1 | row.cells.w >> 31", "row.halo << 1");
        CHECK_THAT(first_fault(device(), "--fuse 2"), is_empty());
        CHECK_THAT(first_fault(device(), "--fuse 6"), mentions(" cell at "));
    }
    const auto broken = sabotage("", "vec4(-v0)", "vec4(-v0 * 1.0000002)");
    CHECK_THAT(first_fault(device()), mentions(" trail at "));
}

TEST_CASE_METHOD(DebugContext, "check reports a shader that the driver rejects") {
    const auto broken = sabotage("#define DEPTH", "void main()", "void main(");
    CHECK_THAT(first_fault(device(), "--tile"), mentions("the driver rejected flat_step.comp"));
    static_cast<void>(gl::take_debug_messages());
}
