layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 coordinates;
layout(location = 3) in vec4 painted; // the colour, in bytes
layout(location = 4) in float oneSided;
layout(location = 5) in uint listed; // the column, for a blended batch

uniform usampler2D current, previous;
uniform mat4 projection;
uniform vec4 light; // ambient, sky, direct, and how far to move from the previous pose
uniform vec3 sun;
uniform ivec4 batch; // first column or -1, material, stamp, flags
uniform ivec4 imageSize;
uniform ivec4 sheet; // columns, rows

// scene.frag says what these are.
out vec4 color;
out vec2 shades;
out vec2 uv;
flat out ivec4 cell;
flat out vec4 exact;
flat out ivec2 sides;

vec4 quaternion(uvec2 words) {
	ivec2 halves = ivec2(words);
	return vec4(ivec4(halves.x << 16, halves.x, halves.y << 16, halves.y) >> 16);
}

vec4 bytes(uint word) { return vec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u); }

vec3 turn(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

vec4 multiplied(vec4 c) { return vec4(c.rgb * c.a / 255.0, c.a) / 255.0; }

float shade(vec3 n) { return min(light.x + light.y * n.y + light.z * max(dot(n, sun), 0.0), 1.0); }

// The nearest pixel to where a cell of a sheet starts. It is worked out in parts that cannot overflow.
ivec2 edge(ivec2 index, ivec2 count) {
	return imageSize.xy / count * index + (2 * (imageSize.xy % count) * index + count) / (2 * count);
}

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

	shades = vec2(1);
	if ((batch.w & UNLIT) == 0) {
		vec3 n = turn(q, normal / 32767.0 / mix(scale, vec3(1e-9), equal(scale, vec3(0))));
		n /= max(length(n), 1e-30);
		shades = vec2(shade(n), shade(-n));
	}
	sides = ivec2((scale.x < 0.0) ^^ (scale.y < 0.0) ^^ (scale.z < 0.0), oneSided != 0.0);
	color = multiplied(bytes(look.z));
	if ((batch.w & COLORED) != 0) color *= multiplied(painted);

	if (!TEXTURED) return;
	ivec2 count = sheet.xy, index = ivec2(int(size.w) % count.x, int(size.w) / count.x);
	ivec2 first = min(edge(index, count), imageSize.xy - 1);
	cell = ivec4(first, max(edge(index + 1, count), first + 1));
	vec2 corner = vec2(imageSize.xy / count * index - first) + vec2(imageSize.xy % count * index) / vec2(count);
	exact = vec4(corner, vec2(imageSize.xy) / vec2(count));
	uv = coordinates;
}
