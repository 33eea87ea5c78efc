chromalife_module(formats
    SOURCES
        archive.cpp
        catalog.cpp
        catalog_reader.cpp
        cell_array.cpp
        checkpoint.cpp
        checkpoint_frames.cpp
        document.cpp
        foreign_formats.cpp
        npy.cpp
        npy_reader.cpp
        packed_edits.cpp
        packed_text.cpp
        recent_work.cpp
        scene_file.cpp
        scene_reader.cpp
        scene_writer.cpp
        sparse_state.cpp
        table_search.cpp
        toml_reader.cpp
    USES chromalife_formats_video chromalife_formats_images chromalife_formats_patterns tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json
    NATIVE_SOURCES zip_file.cpp zstd_frames.cpp
    NATIVE_USES chromalife_minizip chromalife_zstd)
