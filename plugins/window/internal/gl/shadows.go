package gl

import (
	"fmt"
	"image"

	"github.com/tnxrun/tnx/plugins/render/scene"
)

// shadowMaps is a texture of depths with a layer for each cascade, and a framebuffer to draw them with.
type shadowMaps struct {
	texture      textureID
	frame        framebufferID
	size, layers int
}

// drawShadows leaves the maps bound for the picture's shaders.
func (r *Renderer) drawShadows(p *scene.Picture) error {
	if len(p.Shadows) == 0 {
		return nil
	}
	m := &r.shadows
	if size := int(p.Light.MapSize); size != m.size || len(p.Shadows) != m.layers {
		if err := r.makeShadowMaps(size, len(p.Shadows)); err != nil {
			return err
		}
	}
	r.bind(unitShadows, m.texture)
	r.bindFramebuffer(m.frame)
	for i, shadow := range p.Shadows {
		r.framebufferTextureLayer(depthAttachment, m.texture, i)
		if err := r.drawPass(pass{camera: shadow.Camera, size: image.Pt(m.size, m.size), casting: true}, shadow.Batches); err != nil {
			return err
		}
	}
	return nil
}

func (r *Renderer) makeShadowMaps(size, layers int) error {
	m := &r.shadows
	remove(r.api, m.frame)
	remove(r.api, m.texture)
	*m = shadowMaps{r.newTexture(unitShadows), generate[framebufferID](r.api), size, layers}
	for name, value := range map[enum]enum{
		minFilter: linear, magFilter: linear, wrapS: clampToEdge, wrapT: clampToEdge, compareMode: compareToTexture, compareFunction: lessOrEqual,
	} {
		r.texParameter(textureArray, name, value)
	}
	if err := r.allocate(fmt.Sprintf("shadow maps of %d × %[1]d texels, which is shadow_size", size), func() { r.texDepthArray(size, layers) }); err != nil {
		return err
	}
	r.bindFramebuffer(m.frame)
	r.drawNoColor()
	r.framebufferTextureLayer(depthAttachment, m.texture, 0)
	return r.requireComplete()
}
