chromalife_module(formats_images
    SOURCES image.cpp jpeg_reader.cpp orientation.cpp png_reader.cpp png_writer.cpp
    USES chromalife_settings chromalife_platform JPEG::JPEG PNG::PNG)
