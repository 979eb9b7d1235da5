layout(location = 0) in vec4 edges; // left, top, right, bottom
layout(location = 1) in uvec4 pixels;
layout(location = 2) in uint flips;

uniform mat4 projection;
uniform vec4 tint;

// scene.frag says what these are.
out vec4 color;
out vec2 shades;
out vec2 uv;
flat out ivec4 cell;
flat out vec4 exact;
flat out ivec2 sides;

void main() {
	bvec2 far = bvec2((gl_VertexID & 1) != 0, (gl_VertexID & 2) != 0);
	gl_Position = projection * vec4(far.x ? edges.z : edges.x, far.y ? edges.w : edges.y, 0, 1);
	gl_Position.y = -gl_Position.y;
	uv = vec2(far.x != ((flips & FLIP_X) != 0u), far.y != ((flips & FLIP_Y) != 0u));
	if ((flips & FLIP_DIAGONAL) != 0u) uv = uv.yx;
	color = tint;
	shades = vec2(1);
	cell = ivec4(pixels);
	exact = vec4(0, 0, cell.zw - cell.xy);
	sides = ivec2(0);
}
