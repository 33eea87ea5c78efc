chromalife_module(engine_cpu
    SOURCES ages.cpp block_copier.cpp block_page.cpp border.cpp cpu_engine.cpp engine_colors.cpp engine_folds.cpp
        engine_sleep.cpp engine_steps.cpp fold.cpp kernel_tables.cpp layout.cpp leap_support.cpp program_kernels.cpp
        program_runner.cpp sleeper.cpp sow.cpp step.cpp step_flat.cpp step_program.cpp step_volume.cpp step_wide.cpp threads.cpp tree_judge.cpp twisted_sides.cpp
    USES chromalife_engine_packed chromalife_platform hwy::hwy
    NATIVE_USES OpenMP::OpenMP_CXX)

# The kernels keep vectors in structs, which instruction sets without a fixed vector size do not allow.
target_compile_definitions(chromalife_engine_cpu PUBLIC
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# By default g++ does not break a struct of that size up into registers.
target_compile_options(chromalife_engine_cpu PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=1024>)

# Nor does it leave a circuit as it is written, with its shared gates.
set_source_files_properties(step_flat.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-reassoc>)

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "AMD64|x86_64")
    # On Windows it spills wide vectors to a stack that it has not aligned for them (its bug 54412).
    target_compile_options(chromalife_engine_cpu PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
# Highway includes each kernel's file again for every instruction set.
set_source_files_properties(ages.cpp fold.cpp program_kernels.cpp sow.cpp step_flat.cpp step_volume.cpp step_wide.cpp tree_judge.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
