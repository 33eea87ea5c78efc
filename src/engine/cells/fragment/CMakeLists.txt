chromalife_module(engine_fragment
    SOURCES channel.cpp engine_images.cpp feeder.cpp fragment_engine.cpp passes.cpp shaders.cpp step.cpp trail_layers.cpp
    USES chromalife_engine_gpu_common)
