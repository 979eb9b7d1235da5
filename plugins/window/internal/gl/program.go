package gl

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/plugins/render/shading"
)

var (
	//go:embed common.glsl
	commonSource string
	//go:embed mesh.vert
	meshSource string
	//go:embed plane.vert
	planeSource string
	//go:embed surface.frag
	surfaceSource string
)

// The flags of a draw call.
const (
	flagSolid = 1 << iota
	flagUnlit
	flagColored
)

// A variant is what a program can do. A driver that draws on the CPU would pay for everything in
// every draw call, if uniforms chose. So each is linked when it is first needed.
type variant struct {
	// planar programs draw the quads of a plane, and the others meshes.
	planar, skinned bool
	// cuts makes each pixel solid or absent, and glows adds an emissive colour.
	textured, cuts, glows bool
	// casting programs draw a shadow map, and shadowed ones read it.
	perPixel, shadowed, casting bool
}

// A program is the linked shaders, and the places of their uniforms.
type program struct {
	id       programID
	uniforms map[string]uniformID
	// pass is the last for which its uniforms were set.
	pass int
}

// uniform returns the place of one of the program that is in use. Setting one that it lacks does nothing.
func (r *Renderer) uniform(name string) uniformID {
	p := r.program
	id, known := p.uniforms[name]
	if !known {
		id = r.uniformLocation(p.id, name)
		p.uniforms[name] = id
	}
	return id
}

// use makes a variant's program the one in use, with the uniforms of the pass.
func (r *Renderer) use(v variant) error {
	v.perPixel, v.shadowed, v.casting = r.pass.perPixel, r.pass.shadowed, r.pass.casting
	p := r.programs[v]
	if p == nil {
		id, err := r.link(r.header, v)
		if err != nil {
			return err
		}
		p = &program{id: id, uniforms: map[string]uniformID{}}
		r.programs[v] = p
	}
	if p == r.program {
		return nil
	}
	r.program = p
	r.useProgram(p.id)
	if p.pass != r.passes {
		p.pass = r.passes
		r.setPassUniforms()
	}
	return nil
}

// sources returns a variant's shaders. The header is a dialect's.
func (v variant) sources(header string) (vertex, fragment string) {
	header += fmt.Sprintf("#define SKINNED %d\n#define TEXTURED %d\n#define CUTS %d\n#define GLOWS %d\n", bit(v.skinned), bit(v.textured), bit(v.cuts), bit(v.glows))
	header += fmt.Sprintf("#define PER_PIXEL %d\n#define SHADOWED %d\n#define CASTING %d\n", bit(v.perPixel), bit(v.shadowed), bit(v.casting))
	header += fmt.Sprintf("const int PER_ROW = %d, ROW_TEXELS = %d, PAGE_SIDE = %d, MAX_LEVELS = %d;\n", perRow, rowTexels, pageSide, maxLevels)
	header += fmt.Sprintf("const int SOLID = %d, UNLIT = %d, COLORED = %d, REPEAT = %d, MIRROR = %d;\n", flagSolid, flagUnlit, flagColored, scene.Repeat, scene.Mirror)
	header += fmt.Sprintf("const uint FLIP_X = %du, FLIP_Y = %du, FLIP_DIAGONAL = %du;\n", scene.FlipX, scene.FlipY, scene.FlipDiagonal)
	vertex = meshSource
	if v.planar {
		vertex = planeSource
	}
	common := commonSource + shading.GLSL
	return header + "#define VARYING out\n" + common + vertex, header + "#define VARYING in\n" + common + surfaceSource
}

func (g *api) link(header string, v variant) (programID, error) {
	vertex, fragment := v.sources(header)
	id, log := g.createProgram(), ""
	for _, s := range [...]struct {
		stage  enum
		source string
	}{{vertexShader, vertex}, {fragmentShader, fragment}} {
		shader := g.attachShader(id, s.stage, s.source)
		log += g.shaderLog(shader)
		g.deleteShader(shader)
	}
	if !g.linkProgram(id) {
		return 0, fmt.Errorf("the driver refuses the shaders: %s", strings.TrimSpace(log+g.programLog(id)))
	}
	g.useProgram(id)
	for unit, name := range samplerNames {
		g.uniform1i(g.uniformLocation(id, name), int32(unit))
	}
	return id, nil
}
