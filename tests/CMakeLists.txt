find_package(Catch2 REQUIRED)

# Tests spend their time in the modules, so optimizing them only slows the build.
set(unoptimized $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

add_library(chromalife_test_support STATIC
    support/catch_main.cpp support/programs.cpp support/random_rules.cpp support/random_tables.cpp support/shell.cpp
    support/worlds.cpp)
chromalife_options(chromalife_test_support)
set_source_files_properties(support/catch_main.cpp support/shell.cpp PROPERTIES COMPILE_OPTIONS "${unoptimized}")
set_source_files_properties(support/catch_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(chromalife_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(chromalife_test_support PRIVATE
    CHROMALIFE_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}" CHROMALIFE_DATA_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(chromalife_test_support PUBLIC chromalife_engine_reference chromalife_settings
    $<IF:$<VERSION_LESS:${Catch2_VERSION},3>,Catch2::Catch2,Catch2::Catch2WithMain>)

set(timeout 900)
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
    set(timeout 7200)
endif()

# chromalife_test(FOLDER USES ... [THROUGH COMMAND...]): the sources in a folder as the Catch2 program NAME_tests,
# which CTest runs as NAME, the last part of the folder's path.
function(chromalife_test folder)
    cmake_path(GET folder FILENAME name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "USES;THROUGH")
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${name}_tests ${sources})
    chromalife_options(${name}_tests)
    target_compile_options(${name}_tests PRIVATE ${unoptimized})
    target_link_libraries(${name}_tests PRIVATE chromalife_test_support ${test_USES})
    add_test(NAME ${name} COMMAND ${test_THROUGH} $<TARGET_FILE:${name}_tests>)
    set_tests_properties(${name} PROPERTIES TIMEOUT ${timeout})
endfunction()

# Mesa is held to the oldest version that we support. Other drivers ignore this.
set(as_gl_43 ${CMAKE_COMMAND} -E env MESA_GL_VERSION_OVERRIDE=4.3 MESA_GLSL_VERSION_OVERRIDE=430)
set(with_display ${PROJECT_SOURCE_DIR}/scripts/with-display)

chromalife_test(engine/conformance USES chromalife_check THROUGH ${as_gl_43} MALLOC_PERTURB_=165)
chromalife_test(core/base)
chromalife_test(core/programs)
chromalife_test(core/rules)
chromalife_test(core/world)
chromalife_test(core/settings)
chromalife_test(engine USES chromalife_engine_cpu)
chromalife_test(engine/reference USES chromalife_engine_cpu)
chromalife_test(engine/hashlife USES chromalife_engine_hashlife)
chromalife_test(engine/golly USES chromalife_opengl)
chromalife_test(engine/shaders USES chromalife_engine_fragment chromalife_engine_gpu chromalife_engine_lenia_gpu chromalife_render)
chromalife_test(engine/gpu USES chromalife_check)
chromalife_test(cli/bench USES chromalife_bench)
chromalife_test(render USES chromalife_check THROUGH ${as_gl_43})
chromalife_test(formats USES chromalife_check)
chromalife_test(simulation/scene USES chromalife_scene)
chromalife_test(simulation/simulator USES chromalife_check)
chromalife_test(simulation/host_only USES chromalife_simulator)
chromalife_test(simulation/analysis USES chromalife_analysis chromalife_opengl)
chromalife_test(simulation/discovery USES chromalife_discovery)
chromalife_test(simulation/film USES chromalife_film chromalife_check nlohmann_json::nlohmann_json)
chromalife_test(app/editor USES chromalife_editor chromalife_opengl)
chromalife_test(app/explore USES chromalife_explore chromalife_opengl)
chromalife_test(app/remote USES chromalife_remote chromalife_opengl)
chromalife_test(app/show USES chromalife_app)
chromalife_test(cli USES nlohmann_json::nlohmann_json)
add_library(twin_egl MODULE cli/twin/egl.cpp)
chromalife_options(twin_egl)
add_dependencies(cli_tests twin_egl)
target_compile_definitions(cli_tests PRIVATE CHROMALIFE_TWIN_EGL="$<TARGET_FILE:twin_egl>")
chromalife_test(simulation/spread USES chromalife_spread chromalife_check)
if(TARGET chromalife_mpi)
    chromalife_test(cli/mpi USES nlohmann_json::nlohmann_json)
endif()
# It counts calls, and spends its time compiling shaders, so their optimizer is left out.
chromalife_test(app/budget USES chromalife_cli THROUGH ${CMAKE_COMMAND} -E env GALLIVM_PERF=nopt ${with_display})
chromalife_test(app/window USES chromalife_formats chromalife_lo chromalife_rtmidi jack THROUGH ${with_display})
add_executable(watched_program ${PROJECT_SOURCE_DIR}/src/cli/main.cpp app/window/watched/labels.cpp)
chromalife_options(watched_program)
target_compile_options(watched_program PRIVATE ${unoptimized})
target_link_libraries(watched_program PRIVATE chromalife_cli)
target_link_options(watched_program PRIVATE LINKER:--wrap=_Z32ImGui_ImplOpenGL3_RenderDrawDataP10ImDrawData)
add_dependencies(window_tests watched_program)
target_include_directories(window_tests PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_compile_definitions(window_tests PRIVATE CHROMALIFE_WATCHED_PROGRAM="$<TARGET_FILE:watched_program>")

chromalife_test(bindings/library USES chromalife chromalife_gl glfw THROUGH ${with_display})
target_compile_definitions(library_tests PRIVATE GLFW_INCLUDE_NONE CHROMALIFE_LIBRARY="$<TARGET_FILE:chromalife>")

chromalife_test(manual THROUGH ${with_display})
target_compile_definitions(manual_tests PRIVATE
    CHROMALIFE_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" CHROMALIFE_BUILD_FOLDER="${PROJECT_BINARY_DIR}"
    CHROMALIFE_COMPILER="${CMAKE_CXX_COMPILER}" CHROMALIFE_FLAGS="${CMAKE_CXX_FLAGS}")

# A program that follows the manual of release 0.2.0.
add_executable(released_host release/program/main.cpp)
chromalife_options(released_host)
target_compile_options(released_host PRIVATE ${unoptimized})
target_link_libraries(released_host PRIVATE chromalife)
chromalife_test(release USES nlohmann_json::nlohmann_json)
add_dependencies(release_tests released_host)
target_compile_definitions(release_tests PRIVATE CHROMALIFE_RELEASED_HOST="$<TARGET_FILE:released_host>")

if(CHROMALIFE_PYTHON)
    add_test(NAME python COMMAND ${Python_EXECUTABLE} -B -m pytest -q WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(python PROPERTIES TIMEOUT 900 ENVIRONMENT_MODIFICATION
        "PYTHONPATH=set:${PROJECT_BINARY_DIR}/python;PATH=path_list_prepend:${PROJECT_BINARY_DIR}")
endif()

# A second driver, whose new textures hold garbage.
file(GLOB lavapipe /usr/share/vulkan/icd.d/lvp_icd*.json)
list(JOIN lavapipe ":" lavapipe)
set(on_zink ${CMAKE_COMMAND} -E env GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1 VK_ICD_FILENAMES=${lavapipe}
    MALLOC_PERTURB_=165)
# By default it compiles a shader anew for the values of its uniforms, which takes long, so only some cases run that way.
# Beneath zink lies the same LLVM as in the first run, so its optimizer is left out.
# With its driver thread, zink 22.3 compiles several new shaders at once, and those jobs share state without a lock.
add_test(NAME conformance_on_zink
    COMMAND ${on_zink} ZINK_INLINE_UNIFORMS=false GALLIVM_PERF=nopt GALLIUM_THREAD=0 $<TARGET_FILE:conformance_tests>)
add_test(NAME inlining_on_zink COMMAND ${on_zink} ZINK_INLINE_UNIFORMS=true $<TARGET_FILE:conformance_tests> [uniforms])
# Without compute shaders. The gpu engine then neither fuses, leaps nor sleeps, and runs no Lenia. A case that comes
# to another family that it refuses is tagged [compute].
add_test(NAME conformance_on_gl_33
    COMMAND ${CMAKE_COMMAND} -E env MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330 GALLIVM_PERF=nopt
        MALLOC_PERTURB_=165 $<TARGET_FILE:conformance_tests> --filenames-as-tags
        "~[compute]~[#fused_test]~[#leap_test]~[#sleep_test]~[#plane_sleep_test]~[#lenia_test]")
set_tests_properties(conformance_on_gl_33 conformance_on_zink PROPERTIES TIMEOUT ${timeout} COST 2)
set_tests_properties(conformance manual PROPERTIES COST 1)

add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
add_subdirectory(fuzz)
