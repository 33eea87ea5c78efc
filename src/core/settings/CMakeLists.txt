chromalife_module(settings
    SOURCES clock.cpp finish.cpp log.cpp loudness.cpp palette.cpp script.cpp setting_table.cpp setting_types.cpp settings_builder.cpp timeline.cpp view.cpp
    USES chromalife_world)
