package render

import (
	"image/color"
	"math"

	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/systems/geom"
)

// A lightKey is one setting of [lighting] and of tnx.lighting.set. Each is kept as a number.
type lightKey int

const (
	sunAzimuth lightKey = iota
	sunElevation
	sunColor
	sunIntensity
	ambientColor
	ambientIntensity
	shadows
	shadowDistance
	shadowSize
	fogColor
	fogStart
	fogEnd
	antialias
	lightKeyCount
)

type lightKind int

const (
	numberKind lightKind = iota
	wholeKind
	// A switch is 0 or 1, and a colour is 0xRRGGBB.
	switchKind
	colorKind
)

const whiteLight, longest = 0xffffff, 1e9

var lightKeys = [lightKeyCount]struct {
	name                      string
	kind                      lightKind
	fallback, lowest, highest float64
	doc                       string
}{
	sunAzimuth:       {"sun_azimuth", numberKind, 35, -longest, longest, "where the sun is, in degrees from +Z towards +X"},
	sunElevation:     {"sun_elevation", numberKind, 53, -longest, longest, "how high the sun is, in degrees above the horizon"},
	sunColor:         {"sun_color", colorKind, whiteLight, 0, whiteLight, "the colour of the sun"},
	sunIntensity:     {"sun_intensity", numberKind, 1, 0, 100, "the strength of the sun, or 0 for none"},
	ambientColor:     {"ambient_color", colorKind, whiteLight, 0, whiteLight, "the colour of the light that comes from all round"},
	ambientIntensity: {"ambient_intensity", numberKind, 1, 0, 100, "the strength of that light, and so the brightness of shadows"},
	shadows:          {"shadows", switchKind, 1, 0, 1, "whether the sun casts shadows"},
	shadowDistance:   {"shadow_distance", numberKind, 80, 1e-3, longest, "how far from the camera there are shadows; less is sharper"},
	shadowSize:       {"shadow_size", wholeKind, 2048, 128, 4096, "the texels across each shadow map"},
	fogColor:         {"fog_color", colorKind, 0, 0, whiteLight, "the colour of the fog and of the sky behind it; by default the window's background"},
	fogStart:         {"fog_start", numberKind, 0, -longest, longest, "the distance at which the fog begins"},
	fogEnd:           {"fog_end", numberKind, 0, 0, longest, "the distance at which the fog hides everything, or 0 for no fog"},
	antialias:        {"antialias", switchKind, 1, 0, 1, "whether to smooth the edges of meshes"},
}

func lightKeyNames() (names []string) {
	for _, k := range lightKeys {
		names = append(names, k.name)
	}
	return names
}

type lightValues [lightKeyCount]float64

func fromSwitch(on bool) float64 {
	if on {
		return 1
	}
	return 0
}

func fromColor(c color.NRGBA) float64 { return float64(int(c.R)<<16 | int(c.G)<<8 | int(c.B)) }

func (v *lightValues) color(key lightKey) geom.Vec {
	channel := func(shift int) float64 { return float64(int(v[key])>>shift&0xff) / 0xff }
	return geom.Vec{X: channel(16), Y: channel(8), Z: channel(0)}
}

func (v *lightValues) lighting() scene.Lighting {
	const radians = math.Pi / 180
	x, z := math.Sincos(v[sunAzimuth] * radians)
	up, level := math.Sincos(v[sunElevation] * radians)
	// The sun fades as it sets, so that it does not shine up from under the ground, nor go out in one tick.
	const dusk = 0.1
	risen := min(max(1+up/dusk, 0), 1)
	return scene.Lighting{
		Sun: geom.Vec{X: x * level, Y: up, Z: z * level}, SunColor: v.color(sunColor).Scale(v[sunIntensity] * risen), Ambient: v.color(ambientColor).Scale(v[ambientIntensity]),
		ShadowDistance: v[shadowDistance] * v[shadows], ShadowSize: int(v[shadowSize]),
		FogColor: v.color(fogColor), FogStart: v[fogStart], FogEnd: v[fogEnd], Antialias: v[antialias] != 0,
	}
}
