chromalife_module(settings SOURCES palette.cpp setting_table.cpp settings.cpp view.cpp USES chromalife_world)
