chromalife_module(engine_hashlife
    SOURCES cells.cpp collection.cpp editing.cpp leaf_rule.cpp leaf_step.cpp node_store.cpp queries.cpp root.cpp
        stepper.cpp trees.cpp
    USES chromalife_engine_cpu)

# As for the kernels of engine/cpu, where the reason is.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "AMD64|x86_64")
    target_compile_options(chromalife_engine_hashlife PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
set_source_files_properties(leaf_step.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
