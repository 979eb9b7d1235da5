package gl

import (
	_ "embed"
	"fmt"
	"strings"
)

var (
	//go:embed scene.vert
	vertexSource string
	//go:embed scene.frag
	fragmentSource string
)

// The flags of a batch, as the shaders have them.
const (
	flagSolid = 1 << iota
	flagUnlit
	flagTextured
	flagTiled
	flagBlended
)

// A program is the linked shaders, and the places of the uniforms that change.
type program struct {
	id                            programID
	projection, light, sun, batch uniformID
}

func (g *api) link(header string) (program, error) {
	header += fmt.Sprintf("#define PER_ROW %d\n", perRow)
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
	return program{id, uniform("projection"), uniform("light"), uniform("sun"), uniform("batch")}, nil
}
