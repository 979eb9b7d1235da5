package shading

import (
	"math"

	"github.com/tnxrun/tnx/systems/geom"
)

// MaxCascades bounds the shadow maps.
const MaxCascades = 3

// The view is divided into tiles, each of which lists the lamps that may reach it.
const (
	TilesAcross = 32
	TilesDown   = 18
)

// Light is all that lights one picture.
type Light struct {
	// Sun is the unit vector towards it. Ambient comes from all round, and Sky is added from above and taken from below.
	Sun, SunColor, Ambient, Sky geom.Vec

	// Cascades counts the shadow maps, which are MapSize texels each way. Each covers a cube that is larger than the last, with
	// its centre given along SunRight, SunUp and Sun. Its depths run from 0, at Reach towards the sun from the centre, to 1 at the cube's far side.
	Cascades        int
	SunRight, SunUp geom.Vec
	Centres         [MaxCascades]geom.Vec
	Radii           [MaxCascades]float64
	Reach, MapSize  float64

	HasLamps bool

	// Fog thickens between two distances from the Eye, if FogEnd is above 0. They are measured along Ahead, unless that is zero.
	Eye, Ahead, FogColor geom.Vec
	FogStart, FogEnd     float64

	Textures
}

// Daylight returns what multiplies the colour of a surface with a unit normal, of which a fraction is in the sun.
func (u *Light) Daylight(normal geom.Vec, sunlit float64) geom.Vec {
	return u.Ambient.Along(u.Sky, normal.Y).Along(u.SunColor, max(normal.Dot(u.Sun), 0)*sunlit).Min(geom.Splat(1))
}

// Shade is Daylight with shadows and lamps, for a point that is seen at x and y, from 0 to 1 rightwards and downwards.
func (u *Light) Shade(point, normal geom.Vec, x, y float64) geom.Vec {
	light := u.Daylight(normal, u.inSun(point, normal))
	if !u.HasLamps {
		return light
	}
	sum := light.Mul(light).Add(u.lamplight(point, normal, x, y))
	return geom.Vec{X: math.Sqrt(sum.X), Y: math.Sqrt(sum.Y), Z: math.Sqrt(sum.Z)}
}

// Fogged returns a colour, which is multiplied by its alpha, as it looks from the eye.
func (u *Light) Fogged(color geom.Vec, alpha float64, point geom.Vec) geom.Vec {
	if u.FogEnd <= 0 {
		return color
	}
	away := point.Sub(u.Eye).Len()
	if u.Ahead.Dot(u.Ahead) > 0 {
		away = point.Sub(u.Eye).Dot(u.Ahead)
	}
	fog := ease((away - u.FogStart) / max(u.FogEnd-u.FogStart, 1e-6))
	return color.Scale(1-fog).Along(u.FogColor, alpha*fog)
}

// ease goes smoothly from 0 to 1 as its argument does.
func ease(along float64) float64 {
	t := min(max(along, 0), 1)
	return t * t * (3 - 2*t)
}

func (u *Light) alongSun(v geom.Vec) geom.Vec {
	return geom.Vec{X: v.Dot(u.SunRight), Y: v.Dot(u.SunUp), Z: v.Dot(u.Sun)}
}

// inSun returns the fraction of a point that the sun reaches. It uses the smallest cascade that has the point,
// and near the edge of that fades to the next, or after the last to no shadow.
func (u *Light) inSun(point, normal geom.Vec) float64 {
	const fade = 0.15
	at := u.alongSun(point)
	facing := u.alongSun(normal)
	sum := 0.0
	left := 1.0
	for i := 0; i < u.Cascades && left > 0 && facing.Z > 0; i++ {
		from := at.Sub(u.Centres[i])
		margin := 1 - max(math.Abs(from.X), math.Abs(from.Y), math.Abs(from.Z))/u.Radii[i] - 12/u.MapSize
		weight := left * ease(margin/fade)
		if weight > 0 {
			sum += weight * u.inSunOf(i, from, facing)
			left -= weight
		}
	}
	return sum + left
}

// inSunOf averages a square of taps in one cascade, for a point that is measured from its centre.
//
// A surface must not shade itself, though a texel has one depth for a patch of it. So the point is lifted off it by
// as much as it can slope within one tap, and each tap is compared with the depth that its plane has there.
func (u *Light) inSunOf(cascade int, point, facing geom.Vec) float64 {
	const taps, spacing, steepest = 4, 1.5, 4.0
	side := 2 * u.Radii[cascade]
	texel := side / u.MapSize
	lifted := point.Along(facing, texel*(0.3+1.5*math.Sqrt(max(1-facing.Z*facing.Z, 0))))
	slope := facing.Scale(-1 / max(facing.Z, 1/steepest))
	sum := 0.0
	for row := 0; row < taps; row++ {
		for column := 0; column < taps; column++ {
			aside := geom.Vec{X: float64(column) - (taps-1)/2.0, Y: float64(row) - (taps-1)/2.0, Z: 0}.Scale(spacing * texel)
			tap := lifted.Add(aside)
			depth := (u.Reach - tap.Z - max(aside.Dot(slope), 0) - texel/2) / (u.Reach + u.Radii[cascade])
			sum += u.shadowAt(cascade, 0.5+tap.X/side, 0.5-tap.Y/side, depth)
		}
	}
	return ease(sum / (taps * taps))
}

// lamplight sums the lamps of a tile of the view. Each fades to nothing at its range.
func (u *Light) lamplight(point, normal geom.Vec, x, y float64) geom.Vec {
	list := u.lampVector(min(int(y*TilesDown), TilesDown-1)*TilesAcross + min(int(x*TilesAcross), TilesAcross-1))
	sum := geom.Splat(0)
	for i := int(list.X); i < int(list.Y); i += 2 {
		to := u.lampVector(i).Sub(point)
		far := to.Dot(to) / (u.lampNumber(i) * u.lampNumber(i))
		if far < 1 {
			fade := (1 - far) * (1 - far)
			sum = sum.Along(u.lampVector(i+1), max(normal.Dot(to.Unit()), 0)*2*fade*fade/(1+4*far))
		}
	}
	return sum
}
