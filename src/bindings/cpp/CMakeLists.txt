# Always shared, with only include/ exported. Linked statically, our OpenGL loader would collide with a host's own.
add_library(chromalife SHARED checks.cpp options.cpp pool.cpp requests.cpp simulation.cpp simulator_thread.cpp worker.cpp)
add_library(chromalife::chromalife ALIAS chromalife)
chromalife_options(chromalife)
target_link_libraries(chromalife PRIVATE chromalife_analysis chromalife_opengl Threads::Threads)
target_compile_features(chromalife PUBLIC cxx_std_20)
target_include_directories(chromalife INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(chromalife PROPERTIES
    DEFINE_SYMBOL CHROMALIFE_BUILDING VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(UNIX AND NOT APPLE)
    target_link_options(chromalife PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    set_target_properties(chromalife PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
