// A device may draw into only four layers at once. So one draw makes OUTPUTS planes, from FIRST_PLANE on.

layout(location = 0) out uvec4 outputs[OUTPUTS];
