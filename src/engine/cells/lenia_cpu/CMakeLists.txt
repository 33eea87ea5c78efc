chromalife_module(engine_lenia_cpu SOURCES block_engine.cpp blocks.cpp kernels.cpp stepper.cpp USES chromalife_engine_cpu)

# As for the kernels of engine/cpu, where the reasons are.
target_compile_options(chromalife_engine_lenia_cpu PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=1024>)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "AMD64|x86_64")
    target_compile_options(chromalife_engine_lenia_cpu PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
