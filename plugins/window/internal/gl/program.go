package gl

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

var (
	//go:embed scene.vert
	meshSource string
	//go:embed plane.vert
	planeSource string
	//go:embed scene.frag
	fragmentSource string
)

// The flags of a draw call.
const (
	flagSolid = 1 << iota
	flagUnlit
	flagBlended
	flagColored
)

// A program is the linked shaders, and the places of the uniforms that change.
type program struct {
	id                                               programID
	projection, light, sun, batch, tint              uniformID
	imageSize, sheet, levelStarts, placement, cutoff uniformID
}

// link makes the program for parts with a texture, or the one for those without. A driver that
// draws on the CPU would pay for the sampling in both, if a uniform chose between them.
func (g *api) link(header, vertexSource string, textured bool) (program, error) {
	header += fmt.Sprintf("const bool TEXTURED = %t;\n", textured)
	header += fmt.Sprintf("const int PER_ROW = %d, PAGE_SIDE = %d, MAX_LEVELS = %d;\n", perRow, pageSide, maxLevels)
	header += fmt.Sprintf("const int SOLID = %d, UNLIT = %d, BLENDED = %d, COLORED = %d;\n",
		flagSolid, flagUnlit, flagBlended, flagColored)
	header += fmt.Sprintf("const int REPEAT = %d, MIRROR = %d;\n", scene.Repeat, scene.Mirror)
	header += fmt.Sprintf("const uint FLIP_X = %du, FLIP_Y = %du, FLIP_DIAGONAL = %du;\n", scene.FlipX, scene.FlipY, scene.FlipDiagonal)
	id, log := g.createProgram(), ""
	for stage, source := range map[enum]string{vertexShader: vertexSource, fragmentShader: fragmentSource} {
		shader := g.attachShader(id, stage, header+source)
		log += g.shaderLog(shader)
		g.deleteShader(shader)
	}
	if !g.linkProgram(id) {
		return program{}, fmt.Errorf("the driver refuses the shaders: %s", strings.TrimSpace(log+g.programLog(id)))
	}
	uniform := func(name string) uniformID { return g.uniformLocation(id, name) }
	g.useProgram(id)
	for name, unit := range map[string]textureUnit{"image": unitImage, "current": unitCurrent, "previous": unitPrevious} {
		g.uniform1i(uniform(name), int32(unit))
	}
	return program{
		id, uniform("projection"), uniform("light"), uniform("sun"), uniform("batch"), uniform("tint"),
		uniform("imageSize"), uniform("sheet"), uniform("levelStarts"), uniform("placement"), uniform("cutoff"),
	}, nil
}
