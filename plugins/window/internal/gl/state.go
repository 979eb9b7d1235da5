package gl

// A textureUnit is where a shader finds a texture.
type textureUnit int32

const (
	unitCurrent textureUnit = iota
	unitPrevious
	unitSkeletons
	unitLamps
	// These hold arrays.
	unitImage
	unitEmission
	unitShadows
	units
)

// samplerNames has what the shaders call each.
var samplerNames = [units]string{"current", "previous", "skeletons", "lamps", "image", "emission", "shadows"}

// kind returns the sort of texture that a unit holds, and the name by which to ask which is bound.
func (u textureUnit) kind() (target, binding enum) {
	if u >= unitImage {
		return textureArray, textureArrayBinding
	}
	return texture2D, textureBinding
}

var capabilities = [...]enum{blend, scissorTest, stencilTest, depthTest, cullFace}

// saveState turns every capability off, and returns a function that puts back the state that
// Ebitengine believes the context to have.
func (g *api) saveState() (restore func()) {
	frame, depth := get[framebufferID](g, framebufferBinding), get[renderbufferID](g, renderbufferBinding)
	program, array, buffer := get[programID](g, programBinding), get[vertexArrayID](g, vertexArrayBinding), get[bufferID](g, arrayBufferBinding)
	mode := func(name enum) enum { return get[enum](g, name) }
	factors := [...]enum{mode(blendSourceColor), mode(blendDestinationColor), mode(blendSourceAlpha), mode(blendDestinationAlpha)}
	equations, active, view := [...]enum{mode(blendEquationColor), mode(blendEquationAlpha)}, mode(activeTexture), g.getIntegers(viewport)
	var enabled [len(capabilities)]bool
	for i, capability := range capabilities {
		enabled[i] = g.isEnabled(capability)
		g.enable(capability, false)
	}
	var textures [units]textureID
	for unit := range units {
		g.activeTexture(texture0 + enum(unit))
		_, binding := unit.kind()
		textures[unit] = get[textureID](g, binding)
	}
	return func() {
		for unit := range units {
			g.bind(unit, textures[unit])
		}
		for i, capability := range capabilities {
			g.enable(capability, enabled[i])
		}
		g.activeTexture(active)
		g.bindFramebuffer(frame)
		g.bindRenderbuffer(depth)
		g.useProgram(program)
		g.bindVertexArray(array)
		g.bindBuffer(arrayBuffer, buffer)
		g.blendFunc(factors[0], factors[1], factors[2], factors[3])
		g.blendEquation(equations[0], equations[1])
		g.viewport(rect{uintptr(view[0]), uintptr(view[1]), uintptr(view[2]), uintptr(view[3])})
		g.frontFace(anticlockwise)
		g.depthMask(true)
	}
}

func (g *api) bind(unit textureUnit, id textureID) {
	target, _ := unit.kind()
	g.activeTexture(texture0 + enum(unit))
	g.bindTexture(target, id)
}

// newTexture leaves one bound to a unit, with no pixels yet. It has no mipmaps, which the default filter would need.
func (g *api) newTexture(unit textureUnit) textureID {
	target, _ := unit.kind()
	id := generate[textureID](g)
	g.bind(unit, id)
	g.texParameter(target, minFilter, nearest)
	g.texParameter(target, magFilter, nearest)
	return id
}
