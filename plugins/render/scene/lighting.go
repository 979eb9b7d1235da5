package scene

import (
	"image/color"

	"github.com/tnxrun/tnx/plugins/render/shading"
	"github.com/tnxrun/tnx/systems/geom"
)

// Lighting is how a whole scene is lit. A colour is red, green and blue, in which 1 is the usual strength.
type Lighting struct {
	// Sun is the unit vector towards it.
	Sun, SunColor, Ambient geom.Vec
	// ShadowDistance is how far from the camera the sun casts shadows, or 0 for none. Each shadow map is ShadowSize texels across.
	ShadowDistance float64
	ShadowSize     int
	// Fog thickens between two distances from the camera, and takes the place of the background, if FogEnd is above 0.
	FogColor         geom.Vec
	FogStart, FogEnd float64
	Antialias        bool
}

// DefaultLighting returns that of a game which sets none.
func DefaultLighting() Lighting {
	return Lighting{Sun: geom.Vec{X: 0.35, Y: 0.8, Z: 0.5}.Unit(), SunColor: geom.Splat(1), Ambient: geom.Splat(1)}
}

// A Picture is what holds for everything that one Sync has prepared.
type Picture struct {
	// Progress is how far to draw entities from their earlier pose to their latest, and Camera is as far along.
	Progress float64
	Camera   Camera
	Light    shading.Light
	// PerPixel is set if the light must be worked out for each pixel. Otherwise it is grey, and Daylight at each vertex will do.
	PerPixel  bool
	Antialias bool
	// Shadows has one for each of the Light's cascades.
	Shadows []Shadow
}

// Background returns the colour of what is empty, given the game's own.
func (p *Picture) Background(own color.NRGBA) color.NRGBA {
	if p.Light.FogEnd <= 0 {
		return own
	}
	c := p.Light.FogColor.Max(geom.Vec{}).Min(geom.Splat(1)).Scale(255).Add(geom.Splat(0.5))
	return color.NRGBA{R: uint8(c.X), G: uint8(c.Y), B: uint8(c.Z), A: 255}
}

// light fills in the Picture's, once its camera is known.
func (s *Scene) light() {
	const ambient, sky, direct = 0.45, 0.12, 0.52
	p, l := &s.Picture, &s.now.lighting
	p.Light = shading.Light{
		Sun: l.Sun, SunColor: l.SunColor.Scale(direct), Ambient: l.Ambient.Scale(ambient), Sky: l.Ambient.Scale(sky),
		Eye: p.Camera.Position, FogColor: l.FogColor, FogStart: l.FogStart, FogEnd: l.FogEnd, Textures: shading.Textures{Lamps: p.Light.Lamps},
	}
	if p.Camera.Orthographic {
		p.Light.Ahead = p.Camera.Rotation.Axes()[2].Neg()
	}
	s.listLamps()
	s.castShadows()
	grey := func(c geom.Vec) bool { return c == geom.Splat(c.X) }
	p.PerPixel = p.Light.HasLamps || p.Light.Cascades > 0 || l.FogEnd > 0 || !grey(l.SunColor) || !grey(l.Ambient)
	p.Antialias = l.Antialias
}
