package gl

import (
	"fmt"
	"image"
)

// A target is the picture that is drawn to.
type target struct {
	size  image.Point
	frame framebufferID
	depth renderbufferID
	// own is a texture of the renderer's, if it could not share Ebitengine's.
	own textureID
	// samples is drawn to in its place for anti-aliasing, and then averaged into it.
	samples multisampled
}

type multisampled struct {
	size         image.Point
	frame        framebufferID
	color, depth renderbufferID
}

// bindSamples makes them the first time, and after a change of size.
func (r *Renderer) bindSamples() error {
	m, size := &r.target.samples, r.target.size
	if m.frame == 0 {
		m.frame, m.color, m.depth = generate[framebufferID](r.api), generate[renderbufferID](r.api), generate[renderbufferID](r.api)
	}
	r.bindFramebuffer(m.frame)
	if m.size == size {
		return nil
	}
	m.size = size
	add := func(attachment, format enum, buffer renderbufferID) {
		const samples = 4 // which every driver has
		r.bindRenderbuffer(buffer)
		r.renderbufferSamples(samples, format, size.X, size.Y)
		r.framebufferRenderbuffer(attachment, buffer)
	}
	err := r.allocate(fmt.Sprintf("an anti-aliased picture of %d × %d pixels", size.X, size.Y), func() {
		add(colorAttachment, rgba8, m.color)
		add(depthAttachment, depth24, m.depth)
	})
	if err != nil {
		return err
	}
	return r.requireComplete()
}

// Retarget draws from now on into the texture of the framebuffer that is bound, if its first
// pixel is the marker. That Ebitengine leaves an image bound after reading it is not documented,
// so otherwise it makes a texture of its own, which Pixels reads back.
func (r *Renderer) Retarget(size image.Point, marker [4]uint8) (shared bool, err error) {
	var texture textureID
	if get[framebufferID](r.api, framebufferBinding) != 0 {
		texture = getAttachment[textureID](r.api, colorAttachment, attachmentName)
		shared = getAttachment[enum](r.api, colorAttachment, attachmentType) == textureType && [4]uint8(r.readPixels(1, 1)) == marker
	}
	defer r.saveState()()
	t := &r.target
	remove(r.api, t.own)
	t.size, t.own = size, 0
	err = r.allocate(fmt.Sprintf("a picture of %d × %d pixels", size.X, size.Y), func() {
		if !shared {
			t.own = r.newTexture(unitCurrent)
			r.texImage(rgba8, size.X, size.Y, rgba, unsignedByte)
			texture = t.own
		}
		r.bindRenderbuffer(t.depth)
		r.renderbufferStorage(depth24, size.X, size.Y)
	})
	if err != nil {
		return shared, err
	}
	r.bindFramebuffer(t.frame)
	r.framebufferRenderbuffer(depthAttachment, t.depth)
	// A shared texture may be larger than the image. A framebuffer is as small as its least part.
	return shared, r.attach(t.frame, texture)
}

// Pixels returns what was last drawn, as RGBA from the top row down.
func (r *Renderer) Pixels() []byte {
	defer r.saveState()()
	r.bindFramebuffer(r.target.frame)
	return r.readPixels(r.target.size.X, r.target.size.Y)
}
