package gl

import (
	"unsafe"

	"github.com/ebitengine/purego"
)

// This file wraps each OpenGL function that is used, so that no other has an untyped call or an
// unsafe pointer. An argument that is always the same, such as GL_TEXTURE_2D, is left out.

// The names of the driver's objects.
type (
	textureID      uint32
	bufferID       uint32
	vertexArrayID  uint32
	framebufferID  uint32
	renderbufferID uint32
	shaderID       uint32
	programID      uint32
	uniformID      int32
)

// An object is made by glGenKIND, and freed by glDeleteKIND.
type object interface {
	~uint32
	kind() string
}

func (textureID) kind() string      { return "Textures" }
func (bufferID) kind() string       { return "Buffers" }
func (vertexArrayID) kind() string  { return "VertexArrays" }
func (framebufferID) kind() string  { return "Framebuffers" }
func (renderbufferID) kind() string { return "Renderbuffers" }

func generate[T object](g *api) (id T) {
	g.call("Gen"+id.kind(), 1, uintptr(unsafe.Pointer(&id)))
	return id
}

func remove[T object](g *api, id T) { g.call("Delete"+id.kind(), 1, uintptr(unsafe.Pointer(&id))) }

// A rect is in pixels or texels.
type rect struct{ x, y, width, height uintptr }

func bit(set bool) uintptr {
	if set {
		return 1
	}
	return 0
}

func cString(text string) *byte { return &append([]byte(text), 0)[0] }

// State.

func (g *api) getIntegers(name enum) (values [4]int32) {
	g.call("GetIntegerv", uintptr(name), uintptr(unsafe.Pointer(&values)))
	return values
}

func get[T ~uint32 | ~int](g *api, name enum) T { return T(g.getIntegers(name)[0]) }

func (g *api) getError() driverError { return driverError(g.call("GetError")) }

func (g *api) getString(name enum) string {
	address, err := g.lookUp("glGetString")
	if err != nil {
		return ""
	}
	var getString func(enum) string
	purego.RegisterFunc(&getString, address)
	return getString(name)
}

func (g *api) enable(capability enum, on bool) {
	if on {
		g.call("Enable", uintptr(capability))
	} else {
		g.call("Disable", uintptr(capability))
	}
}

func (g *api) isEnabled(c enum) bool  { return uint8(g.call("IsEnabled", uintptr(c))) != 0 }
func (g *api) viewport(r rect)        { g.call("Viewport", r.x, r.y, r.width, r.height) }
func (g *api) frontFace(winding enum) { g.call("FrontFace", uintptr(winding)) }
func (g *api) depthFunc(test enum)    { g.call("DepthFunc", uintptr(test)) }
func (g *api) depthMask(write bool)   { g.call("DepthMask", bit(write)) }

func (g *api) blendFunc(sourceColor, destinationColor, sourceAlpha, destinationAlpha enum) {
	g.call("BlendFuncSeparate", uintptr(sourceColor), uintptr(destinationColor), uintptr(sourceAlpha), uintptr(destinationAlpha))
}

func (g *api) blendEquation(color, alpha enum) {
	g.call("BlendEquationSeparate", uintptr(color), uintptr(alpha))
}

// Textures.

func (g *api) activeTexture(unit enum)          { g.call("ActiveTexture", uintptr(unit)) }
func (g *api) bindTexture(to enum, t textureID) { g.call("BindTexture", uintptr(to), uintptr(t)) }

func (g *api) texParameter(of, name, value enum) {
	g.call("TexParameteri", uintptr(of), uintptr(name), uintptr(value))
}

// texImage leaves the texels undefined.
func (g *api) texImage(internalFormat enum, width, height int, format, kind enum) {
	g.call("TexImage2D", uintptr(texture2D), 0, uintptr(internalFormat), uintptr(width), uintptr(height), 0, uintptr(format), uintptr(kind), 0)
}

// texImageArray takes RGBA.
func (g *api) texImageArray(width, height, layers int, texels []byte) {
	g.call("TexImage3D", uintptr(textureArray), 0, uintptr(rgba8), uintptr(width), uintptr(height), uintptr(layers), 0,
		uintptr(rgba), uintptr(unsignedByte), uintptr(unsafe.Pointer(&texels[0])))
}

// texDepthArray makes square layers, and leaves their depths undefined.
func (g *api) texDepthArray(side, layers int) {
	g.call("TexImage3D", uintptr(textureArray), 0, uintptr(depth24), uintptr(side), uintptr(side), uintptr(layers), 0, uintptr(depthComponent), uintptr(unsignedInt), 0)
}

func texSubImage[T any](g *api, r rect, format, kind enum, texels []T) {
	g.call("TexSubImage2D", uintptr(texture2D), 0, r.x, r.y, r.width, r.height, uintptr(format), uintptr(kind), uintptr(unsafe.Pointer(&texels[0])))
}

// copyTexSubImage copies from the framebuffer to the same place in the texture.
func (g *api) copyTexSubImage(r rect) {
	g.call("CopyTexSubImage2D", uintptr(texture2D), 0, r.x, r.y, r.x, r.y, r.width, r.height)
}

// Vertices.

func (g *api) bindVertexArray(a vertexArrayID) { g.call("BindVertexArray", uintptr(a)) }
func (g *api) bindBuffer(to enum, b bufferID)  { g.call("BindBuffer", uintptr(to), uintptr(b)) }

func bufferData[T any](g *api, to enum, data []T, usage enum) {
	g.call("BufferData", uintptr(to), uintptr(len(data))*unsafe.Sizeof(data[0]), uintptr(unsafe.Pointer(&data[0])), uintptr(usage))
}

// An attribute is the location of an input of the vertex shader.
type attribute uint32

func (g *api) enableAttrib(a attribute)      { g.call("EnableVertexAttribArray", uintptr(a)) }
func (g *api) disableAttrib(a attribute)     { g.call("DisableVertexAttribArray", uintptr(a)) }
func (g *api) attribPerInstance(a attribute) { g.call("VertexAttribDivisor", uintptr(a), 1) }
func (g *api) zeroUintAttrib(a attribute)    { g.call("VertexAttribI4ui", uintptr(a), 0, 0, 0, 0) }

// attribPointer gives the shader a field of each T, whose numbers become floats of the same value.
func attribPointer[T any](g *api, a attribute, parts int, kind enum, offset uintptr) {
	var each T
	g.call("VertexAttribPointer", uintptr(a), uintptr(parts), uintptr(kind), 0, unsafe.Sizeof(each), offset)
}

// uintAttribPointer is attribPointer for numbers that stay whole.
func uintAttribPointer[T any](g *api, a attribute, parts int, kind enum, offset uintptr) {
	var each T
	g.call("VertexAttribIPointer", uintptr(a), uintptr(parts), uintptr(kind), unsafe.Sizeof(each), offset)
}

func (g *api) drawQuads(instances int) {
	g.call("DrawArraysInstanced", uintptr(triangleStrip), 0, 4, uintptr(instances))
}

func (g *api) drawTriangles(first, indices, instances int) {
	g.call("DrawElementsInstanced", uintptr(triangles), uintptr(indices), uintptr(unsignedInt), uintptr(4*first), uintptr(instances))
}

// Framebuffers.

func (g *api) bindFramebuffer(f framebufferID) {
	g.call("BindFramebuffer", uintptr(framebuffer), uintptr(f))
}

func (g *api) bindRenderbuffer(r renderbufferID) {
	g.call("BindRenderbuffer", uintptr(renderbuffer), uintptr(r))
}

func (g *api) renderbufferStorage(format enum, width, height int) {
	g.call("RenderbufferStorage", uintptr(renderbuffer), uintptr(format), uintptr(width), uintptr(height))
}

func (g *api) renderbufferSamples(samples int, format enum, width, height int) {
	g.call("RenderbufferStorageMultisample", uintptr(renderbuffer), uintptr(samples), uintptr(format), uintptr(width), uintptr(height))
}

// blit copies the colours of the framebuffer that is bound to another, which is left bound for drawing.
func (g *api) blit(to framebufferID, width, height uintptr) {
	g.call("BindFramebuffer", uintptr(drawFramebuffer), uintptr(to))
	g.call("BlitFramebuffer", 0, 0, width, height, 0, 0, width, height, uintptr(colorBit), uintptr(nearest))
}

// drawNoColor says that the framebuffer has only depths.
func (g *api) drawNoColor() {
	var none enum
	g.call("DrawBuffers", 1, uintptr(unsafe.Pointer(&none)))
	g.call("ReadBuffer", uintptr(none))
}

func (g *api) framebufferTextureLayer(attachment enum, t textureID, layer int) {
	g.call("FramebufferTextureLayer", uintptr(framebuffer), uintptr(attachment), uintptr(t), 0, uintptr(layer))
}

func (g *api) framebufferTexture(attachment enum, t textureID) {
	g.call("FramebufferTexture2D", uintptr(framebuffer), uintptr(attachment), uintptr(texture2D), uintptr(t), 0)
}

func (g *api) framebufferRenderbuffer(attachment enum, r renderbufferID) {
	g.call("FramebufferRenderbuffer", uintptr(framebuffer), uintptr(attachment), uintptr(renderbuffer), uintptr(r))
}

func (g *api) framebufferStatus() enum {
	return enum(g.call("CheckFramebufferStatus", uintptr(framebuffer)))
}

func getAttachment[T ~uint32](g *api, attachment, name enum) (value T) {
	g.call("GetFramebufferAttachmentParameteriv", uintptr(framebuffer), uintptr(attachment), uintptr(name), uintptr(unsafe.Pointer(&value)))
	return value
}

func (g *api) clearBuffer(buffer enum, value [4]float32) {
	g.call("ClearBufferfv", uintptr(buffer), 0, uintptr(unsafe.Pointer(&value)))
}

// readPixels returns RGBA, from the framebuffer's origin.
func (g *api) readPixels(width, height int) []byte {
	pixels := make([]byte, 4*width*height)
	g.call("ReadPixels", 0, 0, uintptr(width), uintptr(height), uintptr(rgba), uintptr(unsignedByte), uintptr(unsafe.Pointer(&pixels[0])))
	return pixels
}

// Shaders.

func (g *api) createProgram() programID      { return programID(g.call("CreateProgram")) }
func (g *api) useProgram(p programID)        { g.call("UseProgram", uintptr(p)) }
func (g *api) deleteShader(s shaderID)       { g.call("DeleteShader", uintptr(s)) }
func (g *api) shaderLog(s shaderID) string   { return g.infoLog("GetShaderInfoLog", uintptr(s)) }
func (g *api) programLog(p programID) string { return g.infoLog("GetProgramInfoLog", uintptr(p)) }

func (g *api) infoLog(function string, of uintptr) string {
	var length int32
	log := make([]byte, 4096)
	g.call(function, of, uintptr(len(log)), uintptr(unsafe.Pointer(&length)), uintptr(unsafe.Pointer(&log[0])))
	return string(log[:length])
}

// attachShader creates and compiles the shader too.
func (g *api) attachShader(p programID, stage enum, source string) shaderID {
	shader, text := g.call("CreateShader", uintptr(stage)), cString(source)
	g.call("ShaderSource", shader, 1, uintptr(unsafe.Pointer(&text)), 0)
	g.call("CompileShader", shader)
	g.call("AttachShader", uintptr(p), shader)
	return shaderID(shader)
}

func (g *api) linkProgram(p programID) (ok bool) {
	var linked int32
	g.call("LinkProgram", uintptr(p))
	g.call("GetProgramiv", uintptr(p), uintptr(linkStatus), uintptr(unsafe.Pointer(&linked)))
	return linked != 0
}

func (g *api) uniformLocation(p programID, name string) uniformID {
	return uniformID(g.call("GetUniformLocation", uintptr(p), uintptr(unsafe.Pointer(cString(name)))))
}

func (g *api) uniform1i(u uniformID, v int32) { g.call("Uniform1i", uintptr(u), uintptr(v)) }

func (g *api) uniform4i(u uniformID, x, y, z, w int32) {
	g.call("Uniform4i", uintptr(u), uintptr(x), uintptr(y), uintptr(z), uintptr(w))
}

func (g *api) uniformInts(u uniformID, v []int32) {
	g.call("Uniform1iv", uintptr(u), uintptr(len(v)), uintptr(unsafe.Pointer(&v[0])))
}

func (g *api) uniform1f(u uniformID, v float32) {
	g.call("Uniform1fv", uintptr(u), 1, uintptr(unsafe.Pointer(&v)))
}

func (g *api) uniform3f(u uniformID, v [3]float32) {
	g.call("Uniform3fv", uintptr(u), 1, uintptr(unsafe.Pointer(&v)))
}

func (g *api) uniform4f(u uniformID, v [4]float32) {
	g.call("Uniform4fv", uintptr(u), 1, uintptr(unsafe.Pointer(&v)))
}

func (g *api) uniformMatrix(u uniformID, columns [4][4]float32) {
	g.call("UniformMatrix4fv", uintptr(u), 1, 0, uintptr(unsafe.Pointer(&columns)))
}
