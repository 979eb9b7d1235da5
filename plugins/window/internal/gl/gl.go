// Package gl draws a scene with OpenGL 3.2 or OpenGL ES 3.0, in a context that is someone else's.
//
// Ebitengine has no depth buffer, instancing or vertex shaders, so this calls the driver
// itself, without cgo, and puts back every binding that it changes.
//
// Instances live in a texture, three texels each, and the vertex shader fetches its own. A second
// texture holds what each was before its last upload, and is copied on the GPU.
package gl

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/ebitengine/purego"
)

// The enumerants.
const (
	triangles, lessOrEqual                      = 0x0004, 0x0203
	one, oneMinusSourceAlpha, functionAdd       = 1, 0x0303, 0x8006
	clockwise, anticlockwise                    = 0x0900, 0x0901
	cullFace, depthTest, stencilTest            = 0x0B44, 0x0B71, 0x0B90
	blend, scissorTest, viewport                = 0x0BE2, 0x0C11, 0x0BA2
	maxTextureSize, texture2D                   = 0x0D33, 0x0DE1
	unsignedByte, unsignedInt, float            = 0x1401, 0x1405, 0x1406
	rgba, rgba8, rgbaInteger, rgba32UI          = 0x1908, 0x8058, 0x8D99, 0x8D70
	depth24, version                            = 0x81A6, 0x1F02
	nearest, linear, linearMipmaps              = 0x2600, 0x2601, 0x2703
	magFilter, minFilter                        = 0x2800, 0x2801
	texture0, activeTexture                     = 0x84C0, 0x84E0
	arrayBuffer, elementBuffer                  = 0x8892, 0x8893
	streamDraw, staticDraw                      = 0x88E0, 0x88E4
	fragmentShader, vertexShader, linkStatus    = 0x8B30, 0x8B31, 0x8B82
	framebuffer, renderbuffer, complete         = 0x8D40, 0x8D41, 0x8CD5
	colorAttachment, depthAttachment            = 0x8CE0, 0x8D00
	attachmentType, attachmentName, textureType = 0x8CD0, 0x8CD1, 0x1702
	framebufferBinding, renderbufferBinding     = 0x8CA6, 0x8CA7
	programBinding, vertexArrayBinding          = 0x8B8D, 0x85B5
	arrayBufferBinding, textureBinding          = 0x8894, 0x8069
	blendSourceColor, blendDestinationColor     = 0x80C9, 0x80C8
	blendSourceAlpha, blendDestinationAlpha     = 0x80CB, 0x80CA
	blendEquationColor, blendEquationAlpha      = 0x8009, 0x883D
	colorBuffer, depthBuffer                    = 0x1800, 0x1801
)

// An api finds the driver's functions as they are first called. None that is used takes a
// float by value, which SyscallN cannot mix with integers.
type api struct {
	found map[string]uintptr
	// err is the first function that could not be found. Calls to such do nothing.
	err error
}

// call takes a name without its "gl".
//
//go:uintptrescapes
func (g *api) call(name string, args ...uintptr) uintptr {
	address, known := g.found[name]
	if !known {
		var err error
		address, err = lookUp("gl" + name)
		if address == 0 {
			address, _ = lookUp("gl" + name + "ARB") // Instanced arrays are an extension in 3.2.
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

func (g *api) integer(name uintptr) uintptr {
	var values [4]int32
	g.call("GetIntegerv", name, uintptr(unsafe.Pointer(&values)))
	return uintptr(values[0])
}

// generate makes one of the "Textures", "Buffers" and so on.
func (g *api) generate(what string) uintptr {
	var name uint32
	g.call("Gen"+what, 1, uintptr(unsafe.Pointer(&name)))
	return uintptr(name)
}

func (g *api) remove(what string, object uintptr) {
	name := uint32(object)
	g.call("Delete"+what, 1, uintptr(unsafe.Pointer(&name)))
}

func (g *api) enable(capability uintptr, on bool) {
	if on {
		g.call("Enable", capability)
	} else {
		g.call("Disable", capability)
	}
}

func (g *api) text(name uintptr) string {
	address, err := lookUp("glGetString")
	if err != nil {
		return ""
	}
	var getString func(uintptr) string
	purego.RegisterFunc(&getString, address)
	return getString(name)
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
		return "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp usampler2D;\n", nil
	case !embedded && (major > 3 || major == 3 && minor >= 3):
		return "#version 330 core\n", nil
	case !embedded && major == 3 && minor == 2:
		// Ebitengine asks for 3.2, and NVIDIA's driver gives just what is asked for.
		return "#version 150\n#extension GL_ARB_explicit_attrib_location : require\n#extension GL_ARB_shader_bit_encoding : require\n", nil
	}
	return "", fmt.Errorf("this machine has OpenGL version %q, and the window needs %s", found, Needed)
}
