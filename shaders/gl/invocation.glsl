// Invocations are numbered through the extent, so that neighbors touch neighboring texels however narrow it is.
layout(local_size_x = 128) in;

uniform ivec2 extent;
// They take 2^patch_shift rows at a time, column by column. gl::Lanes says why.
uniform int patch_shift;
// Above 0 where an extent takes several dispatches.
uniform uint first_invocation;

// z is usually a channel. False for the spare invocations.
bool find_invocation(out ivec3 at) {
    uint index = first_invocation + gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x;
    uint column = index >> patch_shift;
    uint y = column / uint(extent.x);
    at = ivec3(column - y * uint(extent.x), (y << patch_shift) + index - (column << patch_shift), gl_WorkGroupID.z);
    return at.y < extent.y;
}
