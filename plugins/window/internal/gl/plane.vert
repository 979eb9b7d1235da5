layout(location = 0) in vec4 edges; // left, top, right, bottom
layout(location = 1) in uvec4 pixels;
layout(location = 2) in uint flips;

uniform mat4 planeProjection;
uniform vec4 planeTint;
uniform vec3 origin, right;

void main() {
	bvec2 far = bvec2((gl_VertexID & 1) != 0, (gl_VertexID & 2) != 0);
	vec3 point = vec3(far.x ? edges.z : edges.x, far.y ? edges.w : edges.y, 0);
	gl_Position = planeProjection * vec4(point, 1);
	gl_Position.y = -gl_Position.y;
	uv = vec2(far.x != ((flips & FLIP_X) != 0u), far.y != ((flips & FLIP_Y) != 0u));
	if ((flips & FLIP_DIAGONAL) != 0u) uv = uv.yx;
	color = tint = planeTint;
#if PER_PIXEL
	world = origin + right * point.x + vec3(-right.y, right.x, 0) * point.y;
	facing = vec3(0);
#else
	shades = vec2(1);
#endif
	cell = ivec4(pixels);
	exact = vec4(0, 0, cell.zw - cell.xy);
	sides = ivec2(0);
}
