chromalife_module(programs SOURCES body_parser.cpp circuit.cpp interval.cpp lexer.cpp program.cpp USES chromalife_base)
