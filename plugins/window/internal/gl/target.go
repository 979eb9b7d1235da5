package gl

import (
	"image"
	"unsafe"
)

// A target is the picture that is drawn to.
type target struct {
	size         image.Point
	frame, depth uintptr
	// own is a texture of the renderer's, if it could not share Ebitengine's.
	own uintptr
}

// Retarget draws from now on into the texture of the framebuffer that is bound, if its first
// pixel is the marker. That Ebitengine leaves an image bound after reading it is not documented,
// so otherwise it makes a texture of its own, which Pixels reads back.
func (r *Renderer) Retarget(size image.Point, marker [4]uint8) (shared bool, err error) {
	var kind, texture int32
	var pixel [4]uint8
	if r.integer(framebufferBinding) != 0 {
		r.call("GetFramebufferAttachmentParameteriv", framebuffer, colorAttachment, attachmentType, uintptr(unsafe.Pointer(&kind)))
		r.call("GetFramebufferAttachmentParameteriv", framebuffer, colorAttachment, attachmentName, uintptr(unsafe.Pointer(&texture)))
		r.call("ReadPixels", 0, 0, 1, 1, rgba, unsignedByte, uintptr(unsafe.Pointer(&pixel)))
	}
	defer r.borrow()()
	t, width, height := &r.target, uintptr(size.X), uintptr(size.Y)
	r.remove("Textures", t.own)
	t.size, t.own = size, 0
	shared = kind == textureType && pixel == marker
	if !shared {
		t.own = r.newTexture(unitImage, nearest, nearest)
		r.call("TexImage2D", texture2D, 0, rgba8, width, height, 0, rgba, unsignedByte, 0)
		texture = int32(t.own)
	}
	r.call("BindRenderbuffer", renderbuffer, t.depth)
	r.call("RenderbufferStorage", renderbuffer, depth24, width, height)
	r.call("BindFramebuffer", framebuffer, t.frame)
	r.call("FramebufferRenderbuffer", framebuffer, depthAttachment, renderbuffer, t.depth)
	// A shared texture may be larger than the image. A framebuffer is as small as its least part.
	return shared, r.attach(t.frame, uintptr(texture))
}

// Pixels returns what was last drawn, as RGBA from the top row down.
func (r *Renderer) Pixels() []byte {
	defer r.borrow()()
	size := r.target.size
	pixels := make([]byte, 4*size.X*size.Y)
	r.call("BindFramebuffer", framebuffer, r.target.frame)
	r.call("ReadPixels", 0, 0, uintptr(size.X), uintptr(size.Y), rgba, unsignedByte, uintptr(unsafe.Pointer(&pixels[0])))
	return pixels
}
