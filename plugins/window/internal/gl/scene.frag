uniform sampler2DArray image; // a pyramid, which pyramid.go explains
uniform ivec4 imageSize;      // width, height, the last level, and whether to blend between texels
uniform int levelStarts[MAX_LEVELS];
uniform ivec4 batch;
uniform ivec4 sheet; // columns, rows, and how each of the two wraps
uniform vec4 placement; // the scale of the texture coordinates, and their offset
uniform float cutoff;

in vec4 color;
in vec2 shades; // of the front and the back
in vec2 uv;
flat in ivec4 cell;  // its first pixel, and the one past its last
flat in vec4 exact;  // its corner from that first pixel, and its size, which need not be whole
flat in ivec2 sides; // whether the winding is mirrored, and whether there is no back

out vec4 result;

// The texels of a level that lie wholly inside the cell, as the first and the one past the last.
ivec4 inside(int level) {
	ivec2 up = ivec2((1 << level) - 1);
	return ivec4(cell.xy + up, cell.zw + up * ivec2(equal(cell.zw, imageSize.xy))) >> level;
}

// A texel is counted from the start of the range, and is at most one outside it.
vec4 fetch(int level, ivec4 range, ivec2 at) {
	ivec2 size = range.zw - range.xy;
	at += size * ivec2(equal(sheet.zw, ivec2(REPEAT))) * (ivec2(lessThan(at, ivec2(0))) - ivec2(greaterThanEqual(at, size)));
	at = range.xy + clamp(at, ivec2(0), size - 1);
	int index = levelStarts[level] + at.y * (((imageSize.x - 1) >> level) + 1) + at.x;
	return texelFetch(image, ivec3(index % PAGE_SIDE, index / PAGE_SIDE % PAGE_SIDE, index / (PAGE_SIDE * PAGE_SIDE)), 0);
}

// The point is in pixels from the cell's first.
vec4 bilinear(int level, vec2 point) {
	ivec4 range = inside(level);
	point = (point + vec2(cell.xy - (range.xy << level))) / float(1 << level) - 0.5;
	ivec2 at = ivec2(floor(point));
	vec2 part = point - floor(point);
	return mix(
		mix(fetch(level, range, at), fetch(level, range, at + ivec2(1, 0)), part.x),
		mix(fetch(level, range, at + ivec2(0, 1)), fetch(level, range, at + ivec2(1, 1)), part.x), part.y);
}

float wrapped(float at, float size, int wrap) {
	return wrap == REPEAT ? mod(at, size) : wrap == MIRROR ? size - abs(mod(at, 2.0 * size) - size) : clamp(at, 0.0, size);
}

// The footprint is how many of the image's pixels one of the screen's spans.
vec4 sampleCell(vec2 point, float footprint) {
	vec2 size = vec2(cell.zw - cell.xy);
	point = vec2(wrapped(point.x, size.x, sheet.z), wrapped(point.y, size.y, sheet.w));
	if (imageSize.w == 0) return fetch(0, cell, ivec2(point));
	float wanted = clamp(log2(max(footprint, 1.0)), 0.0, float(imageSize.z));
	int level = clamp(int(ceil(wanted)), 0, imageSize.z);
	while (level > 0 && any(lessThanEqual(inside(level).zw, inside(level).xy))) level--;
	vec4 coarse = bilinear(level, point);
	if (wanted >= float(level) || level == 0) return coarse;
	return mix(coarse, bilinear(level - 1, point), float(level) - wanted);
}

void main() {
	vec2 point = exact.xy + (uv * placement.xy + placement.zw) * exact.zw;
	float footprint = max(length(dFdx(point)), length(dFdy(point)));
	bool back = gl_FrontFacing == (sides.x != 0);
	if (back && sides.y != 0) discard;
	result = color;
	result.rgb *= back ? shades.y : shades.x;
	if (!TEXTURED) return;
	result *= sampleCell(point, footprint);
	if ((batch.w & BLENDED) != 0) return;
	if (result.a < cutoff) discard;
	result /= result.a;
}
