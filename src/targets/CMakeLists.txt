add_executable(chromalife-targets main.cpp speed.cpp window.cpp)
chromalife_options(chromalife-targets)
target_link_libraries(chromalife-targets PRIVATE chromalife_bench chromalife_viewer)
set_target_properties(chromalife-targets PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
