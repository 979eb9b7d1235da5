// Package gl draws a scene with OpenGL 3.2 or OpenGL ES 3.0, in a context that is someone else's.
//
// Ebitengine has no depth buffer, instancing or vertex shaders, so this calls the driver
// itself, without cgo, and puts back every binding that it changes.
//
// Instances live in a texture, three texels each, and the vertex shader fetches its own. A second
// texture holds what each was before its last upload, and is copied on the GPU. Joints and lamps are in textures too.
// The shaders light a surface with the code of package shading, as the software rasteriser does.
package gl

import (
	"fmt"
	"strings"

	"github.com/ebitengine/purego"
)

// An api finds the driver's functions as they are first called. None that is used takes a
// float by value, which SyscallN cannot mix with integers.
type api struct {
	lookUp func(name string) (uintptr, error)
	found  map[string]uintptr
	// err is the first function that could not be found. Calls to such do nothing.
	err error
	// warn gets each sort of error that does not stop the drawing, once.
	warn   func(error)
	warned map[error]bool
}

func newAPI(lookUp func(string) (uintptr, error), warn func(error)) *api {
	return &api{lookUp: lookUp, found: map[string]uintptr{}, warn: warn, warned: map[error]bool{}}
}

// call takes a name without its "gl". It is only for the typed wrappers of calls.go.
//
//go:uintptrescapes
func (g *api) call(name string, args ...uintptr) uintptr {
	address, known := g.found[name]
	if !known {
		var err error
		address, err = g.lookUp("gl" + name)
		if address == 0 {
			address, _ = g.lookUp("gl" + name + "ARB") // Instanced arrays are an extension in 3.2.
		}
		if address == 0 && g.err == nil {
			g.err = fmt.Errorf("the driver has no gl%s: %w", name, err)
		}
		g.found[name] = address
	}
	if address == 0 {
		return 0
	}
	result, _, _ := purego.SyscallN(address, args...)
	return result
}

// Needed is the least OpenGL that will do.
const Needed = "OpenGL 3.2 or OpenGL ES 3.0"

// dialect returns the first lines of a shader for a GL_VERSION, or an error if that is too old.
func dialect(found string) (string, error) {
	numbers, embedded := strings.CutPrefix(found, "OpenGL ES ")
	var major, minor int
	_, _ = fmt.Sscanf(numbers, "%d.%d", &major, &minor) // What cannot be read is too old.
	switch {
	case embedded && major >= 3:
		return "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp usampler2D;\nprecision highp sampler2DArray;\n" +
			"precision highp sampler2DArrayShadow;\n", nil
	case !embedded && (major > 3 || major == 3 && minor >= 3):
		return "#version 330 core\n", nil
	case !embedded && major == 3 && minor == 2:
		// Ebitengine asks for 3.2, and NVIDIA's driver gives just what is asked for.
		return "#version 150\n#extension GL_ARB_explicit_attrib_location : require\n#extension GL_ARB_shader_bit_encoding : require\n", nil
	}
	return "", fmt.Errorf("this machine has OpenGL version %q, and the window needs %s", found, Needed)
}
