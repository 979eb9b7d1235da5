layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 coordinates;
layout(location = 3) in uint listed; // the column, for a blended batch

uniform usampler2D current, previous;
uniform mat4 projection;
uniform vec4 light; // ambient, sky, direct, and how far to move from the previous pose
uniform vec3 sun;
uniform ivec4 batch; // first column or -1, material, stamp, flags

out vec4 color;
out vec2 uv;
flat out vec4 cell; // its corner and its size, in the texture

const int SOLID = 1, UNLIT = 2;

vec4 quaternion(uvec2 words) {
	ivec2 halves = ivec2(words);
	return vec4(ivec4(halves.x << 16, halves.x, halves.y << 16, halves.y) >> 16);
}

vec4 bytes(uint word) { return vec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u); }

vec3 turn(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

void main() {
	int column = batch.x < 0 ? int(listed) : batch.x + gl_InstanceID;
	ivec2 at = ivec2(column % PER_ROW * 3, column / PER_ROW);
	uvec4 look = texelFetch(current, at + ivec2(1, 0), 0);
	if (int(look.w) != batch.y) {
		gl_Position = vec4(0, 0, 2, 1); // Empty, or another batch's: beyond the far plane.
		return;
	}
	uvec4 place = texelFetch(current, at, 0), size = texelFetch(current, at + ivec2(2, 0), 0);
	vec3 centre = uintBitsToFloat(place.xyz), scale = uintBitsToFloat(size.xyz);
	vec4 q = quaternion(look.xy);
	if (int(place.w) == batch.z && light.w < 1.0) {
		vec4 from = quaternion(texelFetch(previous, at + ivec2(1, 0), 0).xy);
		q = mix(dot(from, q) < 0.0 ? -from : from, q, light.w);
		centre = mix(uintBitsToFloat(texelFetch(previous, at, 0).xyz), centre, light.w);
	}
	q = normalize(q);
	if ((batch.w & SOLID) != 0) scale = abs(scale);
	gl_Position = projection * vec4(centre + turn(q, position * scale), 1);
	gl_Position.y = -gl_Position.y; // Ebitengine's images have their top row first.

	float shade = 1.0;
	if ((batch.w & UNLIT) == 0) {
		vec3 n = turn(q, normal / mix(scale, vec3(1e-9), equal(scale, vec3(0))));
		n /= max(length(n), 1e-30);
		shade = min(light.x + light.y * n.y + light.z * max(dot(n, sun), 0.0), 1.0);
	}
	color = bytes(look.z) / 255.0;
	color.rgb *= color.a * shade;
	vec4 sheet = bytes(size.w);
	cell = vec4(sheet.xy, 1, 1) / (sheet.zwzw + 1.0);
	uv = cell.xy + coordinates * cell.zw;
}
