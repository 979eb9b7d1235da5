uniform sampler2DArray image, emission; // pyramids, which pyramid.go explains
uniform int levelStarts[2 * MAX_LEVELS];
uniform ivec4 wraps;       // along U and V, of the base texture and then the emissive
uniform vec4 placement[2]; // the scale of the texture coordinates, and their offset
uniform float cutoff;
uniform vec3 emissive;
uniform vec4 screen; // its size

out vec4 result;

// A Region is the part of one of the two textures that is read.
struct Region {
	int slot;
	ivec4 cell;
	ivec2 wrap;
};

// The texels of a level that lie wholly inside the cell, as the first and the one past the last.
ivec4 inside(Region r, int level) {
	ivec2 up = ivec2((1 << level) - 1);
	return ivec4(r.cell.xy + up, r.cell.zw + up * ivec2(equal(r.cell.zw, imageSize[r.slot].xy))) >> level;
}

// A texel is counted from the start of the range, and is at most one outside it.
vec4 fetch(Region r, int level, ivec4 range, ivec2 at) {
	ivec2 size = range.zw - range.xy;
	at += size * ivec2(equal(r.wrap, ivec2(REPEAT))) * (ivec2(lessThan(at, ivec2(0))) - ivec2(greaterThanEqual(at, size)));
	at = range.xy + clamp(at, ivec2(0), size - 1);
	int index = levelStarts[r.slot * MAX_LEVELS + level] + at.y * (((imageSize[r.slot].x - 1) >> level) + 1) + at.x;
	ivec3 texel = ivec3(index % PAGE_SIDE, index / PAGE_SIDE % PAGE_SIDE, index / (PAGE_SIDE * PAGE_SIDE));
#if GLOWS
	if (r.slot == 1) return texelFetch(emission, texel, 0);
#endif
	return texelFetch(image, texel, 0);
}

// The point is in pixels from the cell's first.
vec4 bilinear(Region r, int level, vec2 point) {
	ivec4 range = inside(r, level);
	point = (point + vec2(r.cell.xy - (range.xy << level))) / float(1 << level) - 0.5;
	ivec2 at = ivec2(floor(point));
	vec2 part = point - floor(point);
	return mix(
		mix(fetch(r, level, range, at), fetch(r, level, range, at + ivec2(1, 0)), part.x),
		mix(fetch(r, level, range, at + ivec2(0, 1)), fetch(r, level, range, at + ivec2(1, 1)), part.x), part.y);
}

float wrapped(float at, float size, int wrap) {
	return wrap == REPEAT ? mod(at, size) : wrap == MIRROR ? size - abs(mod(at, 2.0 * size) - size) : clamp(at, 0.0, size);
}

// It takes derivatives, so it must come before any discard.
vec4 sampleRegion(Region r, vec2 point) {
	// The footprint is how many of the image's pixels one of the screen's spans. A shadow's holes do not depend on that.
	float footprint = CASTING != 0 ? 1.0 : max(length(dFdx(point)), length(dFdy(point)));
	vec2 size = vec2(r.cell.zw - r.cell.xy);
	int last = imageSize[r.slot].z;
	point = vec2(wrapped(point.x, size.x, r.wrap.x), wrapped(point.y, size.y, r.wrap.y));
	if (imageSize[r.slot].w == 0) return fetch(r, 0, r.cell, ivec2(point));
	float wanted = clamp(log2(max(footprint, 1.0)), 0.0, float(last));
	int level = clamp(int(ceil(wanted)), 0, last);
	while (level > 0 && any(lessThanEqual(inside(r, level).zw, inside(r, level).xy))) level--;
	vec4 coarse = bilinear(r, level, point);
	if (wanted >= float(level) || level == 0) return coarse;
	return mix(coarse, bilinear(r, level - 1, point), float(level) - wanted);
}

void main() {
	bool back = gl_FrontFacing == (sides.x != 0);
	result = color;
#if !PER_PIXEL
	result.rgb *= back ? shades.y : shades.x;
#endif
#if TEXTURED
	result *= sampleRegion(Region(0, cell, wraps.xy), exact.xy + (uv * placement[0].xy + placement[0].zw) * exact.zw);
#endif
#if GLOWS
	vec3 glow = emissive * tint.rgb;
	ivec2 size = imageSize[1].xy;
	if (size.x > 0) glow *= sampleRegion(Region(1, ivec4(0, 0, size), wraps.zw), (emissionUV * placement[1].xy + placement[1].zw) * vec2(size)).rgb;
#endif
#if !CASTING
	if (back && sides.y != 0) discard;
#endif
#if CUTS
	float own = result.a / tint.a;
	if (own < cutoff) discard;
	result = vec4(result.rgb / max(own, 1e-6), tint.a);
#endif
#if PER_PIXEL
	vec2 at = gl_FragCoord.xy / screen.xy;
	if ((batch.w & UNLIT) == 0) result.rgb *= Shade(world, facing * ((back ? -1.0 : 1.0) / max(length(facing), 1e-30)), at.x, at.y);
#endif
#if GLOWS
	result.rgb = min(result.rgb + glow * (result.a / tint.a), result.a);
#endif
#if PER_PIXEL
	result.rgb = Fogged(min(result.rgb, result.a), result.a, world);
#endif
}
