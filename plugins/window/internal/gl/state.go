package gl

import "unsafe"

// The texture units.
const (
	unitImage = iota
	unitCurrent
	unitPrevious
	units
)

var capabilities = [...]uintptr{blend, scissorTest, stencilTest, depthTest, cullFace}

// borrow returns a function that puts back what Ebitengine believes to be bound.
func (g *api) borrow() (giveBack func()) {
	get := g.integer
	frame, render, program, array, buffer := get(framebufferBinding), get(renderbufferBinding), get(programBinding), get(vertexArrayBinding), get(arrayBufferBinding)
	factors := [...]uintptr{get(blendSourceColor), get(blendDestinationColor), get(blendSourceAlpha), get(blendDestinationAlpha)}
	equations, active := [...]uintptr{get(blendEquationColor), get(blendEquationAlpha)}, get(activeTexture)
	var view [4]int32
	g.call("GetIntegerv", viewport, uintptr(unsafe.Pointer(&view)))
	var enabled [len(capabilities)]bool
	for i, capability := range capabilities {
		enabled[i] = uint8(g.call("IsEnabled", capability)) != 0
		g.enable(capability, false)
	}
	var textures [units]uintptr
	for unit := range uintptr(units) {
		g.call("ActiveTexture", texture0+unit)
		textures[unit] = get(textureBinding)
	}
	return func() {
		for unit, texture := range textures {
			g.bind(uintptr(unit), texture)
		}
		for i, capability := range capabilities {
			g.enable(capability, enabled[i])
		}
		g.call("ActiveTexture", active)
		g.call("BindFramebuffer", framebuffer, frame)
		g.call("BindRenderbuffer", renderbuffer, render)
		g.call("UseProgram", program)
		g.call("BindVertexArray", array)
		g.call("BindBuffer", arrayBuffer, buffer)
		g.call("BlendFuncSeparate", factors[0], factors[1], factors[2], factors[3])
		g.call("BlendEquationSeparate", equations[0], equations[1])
		g.call("Viewport", uintptr(view[0]), uintptr(view[1]), uintptr(view[2]), uintptr(view[3]))
		g.call("FrontFace", anticlockwise)
		g.call("DepthMask", 1)
	}
}

func (g *api) bind(unit, texture uintptr) {
	g.call("ActiveTexture", texture0+unit)
	g.call("BindTexture", texture2D, texture)
}

// newTexture leaves one bound to a unit, with no pixels yet.
func (g *api) newTexture(unit, shrink, enlarge uintptr) uintptr {
	texture := g.generate("Textures")
	g.bind(unit, texture)
	g.call("TexParameteri", texture2D, minFilter, shrink)
	g.call("TexParameteri", texture2D, magFilter, enlarge)
	return texture
}
