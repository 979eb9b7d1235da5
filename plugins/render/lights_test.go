package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/tnxrun/tnx/framework"
)

// In this game the fixture's camera looks at a white wall, whose face is at Z = 0. The sun shines on it from the right.
func startLit(t *testing.T, lighting, script string) game {
	t.Helper()
	toml := manifest + `entity.Lamp = { components = ["CTransform"], optional = ["CPointLight"] }
[lighting]
sun_azimuth = 45
sun_elevation = 0
shadow_size = 256
` + lighting
	return startWith(t, map[string]string{"mod.toml": toml}, "tick_rate=1", `on_start = function()
      tnx.spawn("Eye") tnx.spawn("Thing", { Transform = { PosZ = -0.5 }, Scale = { ScaleX = 12, ScaleY = 12 } }) `+script+` end`)
}

const sunlit, shaded = 209, 115

// greys returns the red of points on the X axis.
func greys(img *image.RGBA, xs ...float64) (reds []uint8) {
	for _, x := range xs {
		reds = append(reds, img.RGBAAt(int(50+10*x), 40).R)
	}
	return reds
}

func TestWhatCastsAShadow(t *testing.T) {
	// Each caster is out of view, and its shadow is about the origin.
	for caster, want := range map[string]uint8{
		``: shaded, `MeshRef = { Mesh = "quad" }`: shaded, `Color = { A = 0.9 }`: sunlit, `MeshRef = { Mesh = "" }`: sunlit,
	} {
		img := startLit(t, "", `tnx.spawn("Thing", { Transform = { PosX = 30, PosZ = 30 }, Scale = { ScaleX = 4, ScaleY = 4 }, `+caster+` })`).picture(t)
		if got := greys(img, -4, 0, 4); !bytes.Equal(got, []uint8{sunlit, want, sunlit}) {
			t.Errorf("with { %s }, the wall is %v", caster, got)
		}
	}
}

func TestASurfaceNeverShadesItself(t *testing.T) {
	for i, sun := range [][2]float64{{0, 0}, {30, 20}, {-60, 45}, {80, 5}, {10, 86}, {-88, 0}} {
		script := fmt.Sprintf("tnx.lighting.set{ sun_azimuth = %v, sun_elevation = %v }", sun[0], sun[1])
		if i%2 == 1 {
			script += ` tnx.spawn("Eye", { Transform = { PosY = -5, PosZ = 1 }, CameraLayer = { Projection = "perspective", Priority = 1, Far = 12 } }):set_rotation(0, 1.2)`
		}
		with, without := startLit(t, "antialias = false", script).picture(t), startLit(t, "antialias = false\nshadows = false", script).picture(t)
		for k, v := range with.Pix {
			if max(v, without.Pix[k])-min(v, without.Pix[k]) > 2 {
				t.Fatalf("with the sun at %v, pixel %d, %d is %d, and %d without shadows", sun, k/4%100, k/400, v, without.Pix[k])
			}
		}
	}
}

func TestAShadowIsSoftAndStaysStillAsTheCameraMoves(t *testing.T) {
	var first []uint8
	for _, pixels := range []float64{0, 1, 7, -6} {
		// The wall is so large that the shadow map follows the view. It is 4 units away, so a pixel is a tenth of a unit.
		img := startLit(t, "shadow_distance = 36", fmt.Sprintf(`tnx.spawn("Thing", { Transform = { PosX = 30, PosZ = 30 }, Scale = { ScaleX = 2, ScaleY = 4 } }):set_rotation(0, 0, 0.3)
      tnx.spawn("Eye", { Transform = { PosX = %v, PosZ = 4 }, CameraLayer = { Projection = "perspective", Fov = 90, Priority = 1 } })`, pixels/10)).picture(t)
		var row []uint8
		for x := 20; x < 80; x++ {
			row = append(row, img.RGBAAt(x-int(pixels), 40).R)
		}
		if first == nil {
			first = row
		}
		soft := len(row) - bytes.Count(row, []byte{sunlit}) - bytes.Count(row, []byte{shaded})
		if !bytes.Equal(row, first) || soft < 4 || soft > 30 {
			t.Errorf("moved by %v pixels, the shadow is\n%v, and was\n%v", pixels, row, first)
		}
	}
}

const night = "sun_intensity = 0\nambient_intensity = 0"

func TestALampFadesToNothingAtItsRange(t *testing.T) {
	img := startLit(t, night, `tnx.spawn("Lamp", { Transform = { PosX = -1, PosZ = 1 }, PointLight = { B = 0, Range = 4 } })
    tnx.spawn("Lamp", { Transform = { PosX = 4, PosZ = 1 } })
    tnx.spawn("Lamp", { Transform = { PosX = 4, PosZ = -2 }, PointLight = {} })`).picture(t)
	if got := greys(img, -1, 0, 1, 2, 3, 4); got[0] != 255 || got[1] <= got[2] || got[2] <= got[3] || got[3] == 0 || got[4] != 0 || got[5] != 0 || img.RGBAAt(40, 40).B != 0 {
		t.Errorf("the wall is %v", got)
	}
}

func TestEachOfManyLampsLightsItsOwnPlace(t *testing.T) {
	img := startLit(t, night, `for i = 0, 319 do
      tnx.spawn("Lamp", { Transform = { PosX = i % 20 / 2 - 4.75, PosY = math.floor(i / 20) / 2 - 3.75, PosZ = 0.1 }, PointLight = { Range = 0.3, G = i % 2 } })
    end`).picture(t)
	for i := range 320 {
		if got := img.RGBAAt(2+5*(i%20), 77-5*(i/20)); got.R < 200 || got.G != got.R*uint8(i%2) {
			t.Fatalf("under lamp %d is %v", i, got)
		}
	}
}

func TestALampMovesBetweenTicks(t *testing.T) {
	g := startLit(t, night, `tnx.spawn("Lamp", { PointLight = { Range = 100 } })`)
	s := g.Scene()
	s.Sync()
	for e := range g.Store().Query(nil, nil).Entities() {
		must(t, e.Set(g.Position(g.Definition(e.Type()))[0], 2))
	}
	must(t, g.Run(t.Context(), framework.Pace{Ticks: 1}))
	for _, c := range []struct {
		wait time.Duration
		want float32
	}{{-time.Hour, 0}, {time.Hour, 2}} {
		s.SyncAt(time.Now().Add(c.wait))
		if lamps := s.Picture.Light.Lamps; lamps[int(lamps[0][0])][0] != c.want {
			t.Errorf("the lamp is at %v, want %v", lamps[int(lamps[0][0])], c.want)
		}
	}
}

func TestFogCoversEverythingAndIsTheBackground(t *testing.T) {
	const scene = `tnx.each("Thing")():destroy()
    for x = -1, 1 do tnx.spawn("Thing", { Transform = { PosX = 2 * x, PosZ = 4 - 4 * x }, MeshRef = { Mesh = "quad" } }) end`
	img := startLit(t, "fog_color = [0.2, 0, 0]\nfog_start = 1\nfog_end = 9", scene).picture(t)
	if got := greys(img, -2, 0, 2, 4); !bytes.Equal(got, []uint8{255, 153, 51, 51}) {
		t.Errorf("from near to far, the reds are %v", got)
	}
}

func TestAntialiasingCountsTheSamplesThatAreCovered(t *testing.T) {
	const scene = `tnx.each("Thing")():destroy() tnx.spawn("Thing", { Transform = { PosX = 0.03 }, MeshRef = { Mesh = "quad" } })`
	for lighting, want := range map[string][3]color.RGBA{"": {{191, 191, 255, 255}, white, {64, 64, 255, 255}}, "antialias = false": {white, white, background}} {
		img := startLit(t, lighting, scene).picture(t)
		if got := [3]color.RGBA{img.RGBAAt(45, 40), img.RGBAAt(50, 39), img.RGBAAt(55, 40)}; got != want {
			t.Errorf("with %q, the pixels are %v, want %v", lighting, got, want)
		}
	}
}
