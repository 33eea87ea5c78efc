// Invocations are numbered along x, then y, so that neighbors touch neighboring texels however narrow the extent is.
layout(local_size_x = 128) in;

uniform ivec2 extent;

// z is usually a channel. False for the spare invocations of the last work group.
bool find_invocation(out ivec3 at) {
    uint index = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x;
    uint y = index / uint(extent.x);
    at = ivec3(index - y * uint(extent.x), y, gl_WorkGroupID.z);
    return at.y < extent.y;
}
