// What both stages of every program start with. The macros in capitals are its variant, in program.go.

uniform usampler2D lamps;

// The lookups of shading.Light, as in its textures.go.
vec4 tableAt(usampler2D table, int texel) { return uintBitsToFloat(texelFetch(table, ivec2(texel % ROW_TEXELS, texel / ROW_TEXELS), 0)); }
vec3 lampVector(int texel) { return tableAt(lamps, texel).xyz; }
float lampNumber(int texel) { return tableAt(lamps, texel).w; }
#if SHADOWED
uniform sampler2DArrayShadow shadows;
float shadowAt(int cascade, float x, float y, float depth) { return texture(shadows, vec4(x, y, float(cascade), depth)); }
#else
float shadowAt(int cascade, float x, float y, float depth) { return 1.0; }
#endif

uniform ivec4 batch;        // first column or -1, material, stamp, flags
uniform ivec4 imageSize[2]; // for the base texture and the emissive: width, height, the last level, and whether to blend between texels

// What the vertex shader gives the fragment shader.
VARYING vec4 color;
VARYING vec2 uv;
#if GLOWS
VARYING vec2 emissionUV;
#endif
flat VARYING vec4 tint;   // the entity's own part of the colour
flat VARYING ivec4 cell;  // its first pixel, and the one past its last
flat VARYING vec4 exact;  // its corner from that first pixel, and its size, which need not be whole
flat VARYING ivec2 sides; // whether the winding is mirrored, and whether there is no back
#if PER_PIXEL
VARYING vec3 world;
VARYING vec3 facing;
#else
VARYING vec2 shades; // of the front and the back
#endif
