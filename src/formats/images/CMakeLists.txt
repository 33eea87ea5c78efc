chromalife_module(formats_images
    SOURCES image.cpp orientation.cpp
    USES chromalife_settings chromalife_platform
    NATIVE_SOURCES jpeg_reader.cpp png_reader.cpp png_writer.cpp
    NATIVE_USES JPEG::JPEG PNG::PNG)
