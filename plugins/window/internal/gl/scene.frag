uniform sampler2D image;
uniform ivec4 batch;

in vec4 color;
in vec2 uv;
flat in vec4 cell;

out vec4 result;

const int TEXTURED = 4, TILED = 8, BLENDED = 16;

void main() {
	result = color;
	if ((batch.w & TEXTURED) == 0) return;
	vec2 at = uv;
	if ((batch.w & TILED) == 0) {
		// Stay half a texel of the sampled level inside the cell, so that no neighbour bleeds in.
		vec2 inset = min(0.5 * max(1.0 / vec2(textureSize(image, 0)), fwidth(uv)), 0.5 * cell.zw);
		at = clamp(uv, cell.xy + inset, cell.xy + cell.zw - inset);
	}
	result *= textureGrad(image, at, dFdx(uv), dFdy(uv));
	if ((batch.w & BLENDED) != 0) return;
	if (result.a < 0.5) discard;
	result /= result.a;
}
