# The core for the browser, as core.js and core.wasm. scripts/web builds the page in web/ around them.
add_executable(chromalife_web
    controls.cpp device_test.cpp library_calls.cpp link.cpp module.cpp opening.cpp stage.cpp
    host/absent.cpp host/gzip.cpp host/machine.cpp host/pictures.cpp host/webgl.cpp host/zip_file.cpp host/zstd_frames.cpp)
chromalife_options(chromalife_web)
target_compile_definitions(chromalife_web PRIVATE CHROMALIFE_VERSION="${PROJECT_VERSION}")
target_link_libraries(chromalife_web PRIVATE chromalife_editor chromalife_check embind)
# -O2 would run wasm-opt, and the one that conda-forge pairs with this Emscripten is too old for it.
target_link_options(chromalife_web PRIVATE --no-entry -O1 -Wl,--strip-all,--compress-relocations -sASSERTIONS=0
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sFORCE_FILESYSTEM
    -sEXPORTED_RUNTIME_METHODS=FS,specialHTMLTargets -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=4MB)
set_target_properties(chromalife_web PROPERTIES OUTPUT_NAME core RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Everyone downloads all of the code, and a world spends its time only in the engines.
foreach(module IN ITEMS base programs rules settings platform gl engine_gpu_common engine_fragment engine_registry render
        formats_streams formats_patterns formats_images formats_video formats scene simulator opengl objects analysis discovery editor check web)
    target_compile_options(chromalife_${module} PRIVATE -Oz)
endforeach()
