# The package, as python/chromalife in the build folder, and as the contents of a wheel.
set(package ${PROJECT_BINARY_DIR}/python/chromalife)

pybind11_add_module(chromalife_python NO_EXTRAS module.cpp runtime.cpp)
chromalife_options(chromalife_python)
target_link_libraries(chromalife_python PRIVATE chromalife)
target_compile_definitions(chromalife_python PRIVATE CHROMALIFE_VERSION="${PROJECT_VERSION}")
set_target_properties(chromalife_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/chromalife chromalife/*.py* chromalife/py.typed)
foreach(source IN LISTS sources)
    configure_file(chromalife/${source} ${package}/${source} COPYONLY)
endforeach()

if(SKBUILD)
    # A wheel holds no links, so the library goes by one name, beside the module.
    set_property(TARGET chromalife PROPERTY VERSION)
    set_property(TARGET chromalife PROPERTY SOVERSION)
    set_target_properties(chromalife PROPERTIES OUTPUT_NAME chromalife-python)
    set_target_properties(chromalife_python PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
    install(TARGETS chromalife chromalife_python LIBRARY DESTINATION chromalife RUNTIME DESTINATION chromalife)
endif()
