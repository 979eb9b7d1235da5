package gl

import (
	"bytes"
	_ "embed"
	"fmt"
	"unsafe"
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
type program struct{ name, projection, light, sun, batch uintptr }

func (g *api) link(header string) (p program, err error) {
	header += fmt.Sprintf("#define PER_ROW %d\n", perRow)
	p.name = g.call("CreateProgram")
	log := make([]byte, 4096)
	var complaints []byte
	complain := func(function string, object uintptr) {
		var length int32
		g.call(function, object, uintptr(len(log)), uintptr(unsafe.Pointer(&length)), uintptr(unsafe.Pointer(&log[0])))
		complaints = append(complaints, log[:length]...)
	}
	for stage, source := range map[uintptr]string{vertexShader: vertexSource, fragmentShader: fragmentSource} {
		shader, text := g.call("CreateShader", stage), &append([]byte(header+source), 0)[0]
		g.call("ShaderSource", shader, 1, uintptr(unsafe.Pointer(&text)), 0)
		g.call("CompileShader", shader)
		complain("GetShaderInfoLog", shader)
		g.call("AttachShader", p.name, shader)
		g.call("DeleteShader", shader)
	}
	g.call("LinkProgram", p.name)
	var linked int32
	g.call("GetProgramiv", p.name, linkStatus, uintptr(unsafe.Pointer(&linked)))
	if linked == 0 {
		complain("GetProgramInfoLog", p.name)
		return p, fmt.Errorf("the driver refuses the shaders: %s", bytes.TrimSpace(complaints))
	}
	uniform := func(name string) uintptr {
		return g.call("GetUniformLocation", p.name, uintptr(unsafe.Pointer(&append([]byte(name), 0)[0])))
	}
	p.projection, p.light, p.sun, p.batch = uniform("projection"), uniform("light"), uniform("sun"), uniform("batch")
	g.call("UseProgram", p.name)
	for name, unit := range map[string]uintptr{"image": unitImage, "current": unitCurrent, "previous": unitPrevious} {
		g.call("Uniform1i", uniform(name), unit)
	}
	return p, nil
}
