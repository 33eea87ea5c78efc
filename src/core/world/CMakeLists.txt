chromalife_module(world
    SOURCES bitmap.cpp cell_tree.cpp edges.cpp edit.cpp excerpt.cpp extent.cpp forgetting.cpp grid_suffix.cpp levels.cpp
        parameters.cpp program_inputs.cpp rain.cpp rule_string.cpp soup.cpp stencils.cpp support.cpp symmetry.cpp topology.cpp world.cpp
    USES chromalife_rules)
