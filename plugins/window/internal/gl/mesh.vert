layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 coordinates;
layout(location = 3) in vec4 painted; // the colour, in bytes
layout(location = 4) in float oneSided;
layout(location = 5) in uint listed; // the column, for a batch that is listed
#if SKINNED
layout(location = 6) in uvec4 joints;
layout(location = 7) in vec4 weights;
layout(location = 8) in uvec2 pose; // the first joints of two samples
layout(location = 9) in float poseBlend;
uniform usampler2D skeletons;
#endif
#if GLOWS
layout(location = 10) in vec2 emissionCoordinates;
#endif

uniform usampler2D current, previous;
uniform mat4 projection;
uniform float progress; // how far to move from the previous pose
uniform ivec4 sheet;    // columns, rows

vec4 quaternion(uvec2 words) {
	ivec2 halves = ivec2(words);
	return vec4(ivec4(halves.x << 16, halves.x, halves.y << 16, halves.y) >> 16);
}

vec4 bytes(uint word) { return vec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u); }

vec3 turn(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

vec4 multiplied(vec4 c) { return vec4(c.rgb * c.a / 255.0, c.a) / 255.0; }

#if SKINNED
// Each column has a row of the joint, so a point goes on its left.
mat3x4 jointAt(uint index) {
	int first = int(index) * 3;
	return mat3x4(tableAt(skeletons, first), tableAt(skeletons, first + 1), tableAt(skeletons, first + 2));
}

mat3x4 mixJoints() {
	mat3x4 sum = mat3x4(0);
	for (int k = 0; k < 4; k++) {
		if (weights[k] != 0.0) sum += (jointAt(pose.x + joints[k]) * (1.0 - poseBlend) + jointAt(pose.y + joints[k]) * poseBlend) * weights[k];
	}
	return sum;
}
#endif

// The nearest pixel to where a cell of a sheet starts. It is worked out in parts that cannot overflow.
ivec2 edge(ivec2 index, ivec2 count) {
	return imageSize[0].xy / count * index + (2 * (imageSize[0].xy % count) * index + count) / (2 * count);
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
	if (int(place.w) == batch.z && progress < 1.0) {
		vec4 from = quaternion(texelFetch(previous, at + ivec2(1, 0), 0).xy);
		q = mix(dot(from, q) < 0.0 ? -from : from, q, progress);
		centre = mix(uintBitsToFloat(texelFetch(previous, at, 0).xyz), centre, progress);
	}
	q = normalize(q);
	if ((batch.w & SOLID) != 0) scale = abs(scale);
	vec3 point = position, n = normal / 32767.0;
	bool mirrored = (scale.x < 0.0) ^^ (scale.y < 0.0) ^^ (scale.z < 0.0);
#if SKINNED
	mat3x4 joint = mixJoints();
	mat3 rows = mat3(joint), cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
	bool inverted = dot(rows[0], cofactors[0]) < 0.0;
	point = vec4(point, 1) * joint;
	n = (inverted ? -n : n) * cofactors;
	mirrored = mirrored ^^ inverted;
#endif
	point = centre + turn(q, point * scale);
	gl_Position = projection * vec4(point, 1);
	gl_Position.y = -gl_Position.y; // Ebitengine's images have their top row first.

	n = turn(q, n / mix(scale, vec3(1e-9), equal(scale, vec3(0))));
	n /= max(length(n), 1e-30);
#if PER_PIXEL
	world = point;
	facing = n;
#else
	shades = (batch.w & UNLIT) != 0 ? vec2(1) : vec2(Daylight(n, 1.0).x, Daylight(-n, 1.0).x);
#endif
	sides = ivec2(mirrored, oneSided != 0.0);
	color = tint = multiplied(bytes(look.z));
	if ((batch.w & COLORED) != 0) color *= multiplied(painted);
	uv = coordinates;
#if GLOWS
	emissionUV = emissionCoordinates;
#endif

#if TEXTURED
	ivec2 count = sheet.xy, index = ivec2(int(size.w) % count.x, int(size.w) / count.x);
	ivec2 first = min(edge(index, count), imageSize[0].xy - 1);
	cell = ivec4(first, max(edge(index + 1, count), first + 1));
	vec2 corner = vec2(imageSize[0].xy / count * index - first) + vec2(imageSize[0].xy % count * index) / vec2(count);
	exact = vec4(corner, vec2(imageSize[0].xy) / vec2(count));
#endif
}
