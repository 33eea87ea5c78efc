chromalife_module(explore SOURCES breeder.cpp rule_edits.cpp USES chromalife_editor)
