chromalife_module(platform SOURCES machine_linux.cpp USES fmt::fmt)
