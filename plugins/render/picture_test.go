package render_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/tnxrun/tnx/systems/geom"
)

var background = color.RGBA{0, 0, 255, 255}

func (g game) picture(t *testing.T) *image.RGBA {
	t.Helper()
	img, err := g.Screenshot()
	must(t, err)
	return img
}

// covered returns the bounds of all that is not background.
func covered(img *image.RGBA) (bounds image.Rectangle) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if img.RGBAAt(x, y) != background {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func TestWhereThingsAreDrawn(t *testing.T) {
	for script, want := range map[string]image.Rectangle{
		`tnx.spawn("Eye") tnx.spawn("Thing", { Transform = { PosX = 2, PosY = 1 }, Scale = { ScaleX = 3 } })`:                             image.Rect(55, 25, 85, 35),
		`tnx.spawn("Eye") tnx.spawn("Thing", { Scale = { ScaleX = -4 } }):set_rotation(0, 0, math.pi / 2)`:                                image.Rect(45, 20, 55, 60),
		`tnx.spawn("Eye") tnx.spawn("Spark", { VisualTransform = { PosX = -4 } })`:                                                        image.Rect(5, 35, 15, 45),
		`tnx.spawn("Eye") tnx.spawn("Eye", { Transform = { PosX = 1 }, CameraLayer = { Priority = 1 } }) tnx.spawn("Thing")`:              image.Rect(35, 35, 45, 45),
		`tnx.spawn("Eye") tnx.spawn("Thing", { Transform = { PosZ = 10 } }) tnx.spawn("Thing", { MeshRef = { Mesh = "" } })`:              {},
		`tnx.spawn("Eye", { CameraLayer = { Projection = "perspective", Fov = 90 } }) tnx.spawn("Thing", { Transform = { PosZ = 4.5 } })`: image.Rect(45, 35, 55, 45),
		`tnx.spawn("Thing", { Transform = { PosX = 900 }, MeshRef = { Mesh = "quad" }, Scale = { ScaleX = 50, ScaleY = 50 } })`:           image.Rect(13, 3, 87, 77),
	} {
		if got := covered(start(t, "", "on_start = function() "+script+" end").picture(t)); got != want {
			t.Errorf("%s\ncovers %v, want %v", script, got, want)
		}
	}
}

func TestDepthAndAlphaOweNothingToTheOrderOfSpawning(t *testing.T) {
	for _, order := range []string{"1, 4", "4, 1, -1"} {
		g := start(t, "", `on_start = function()
      tnx.spawn("Eye")
      local layers = { { R = 0, B = 0 }, { R = 0, G = 0, B = 0 }, { A = 0.5 }, { G = 0, B = 0, A = 0.5 } }
      for z = `+order+` do tnx.spawn("Thing", { Transform = { PosZ = z }, MeshRef = { Mesh = "quad" }, Color = layers[z] }) end
    end`)
		// The diagonal shows that two triangles do not both blend their shared edge.
		for _, at := range []image.Point{{50, 39}, {47, 38}} {
			if got := g.picture(t).RGBAAt(at.X, at.Y); got != (color.RGBA{192, 64, 64, 255}) {
				t.Errorf("in the order %s, %v is %v", order, at, got)
			}
		}
	}
}

func TestTheHUDIsWhereItSays(t *testing.T) {
	for script, want := range map[string]image.Rectangle{
		`tnx.hud.rect(10, 20, 30, 5)`: image.Rect(10, 20, 40, 25),
		`local w, h = tnx.hud.size() tnx.hud.rect(w, h, 8, 6, { anchor = "bottom_right", color = "#f00" })`: image.Rect(92, 74, 100, 80),
		`local x, y = tnx.hud.project(-2, 3, 0) tnx.hud.rect(x, y, 2, 2, { anchor = "center" })`:            image.Rect(29, 9, 31, 11),
		`assert(tnx.hud.project(0, 0, 10) == nil) tnx.hud.text("", 0, 0) tnx.hud.text("far", 1e30, -1e30)`:  {},
	} {
		if got := covered(start(t, "", `on_start = function() tnx.spawn("Eye") end, draw = function() `+script+" end").picture(t)); got != want {
			t.Errorf("%s\ncovers %v, want %v", script, got, want)
		}
	}
	const label = `"Wé\nΩ12", 50, 40, { anchor = "center", size = 20 }`
	text := covered(start(t, "", `draw = function() tnx.hud.text(`+label+`) end`).picture(t))
	box := covered(start(t, "", `draw = function() local w, h = tnx.hud.measure("Wé\nΩ12", { size = 20 }) tnx.hud.rect(50, 40, w, h, { anchor = "center" }) end`).picture(t))
	if !text.In(box) || !box.Inset(7).In(text) {
		t.Errorf("a text covers %v, and measures %v", text, box)
	}
}

func TestThePointersRayPicksWhatIsUnderIt(t *testing.T) {
	for _, projection := range []string{"orthographic", "perspective"} {
		g := start(t, "", `on_start = function()
      tnx.spawn("Eye", { CameraLayer = { Projection = "`+projection+`" } }):set_rotation(0.1, -0.1, 0.3)
      tnx.spawn("Thing", { Transform = { PosX = -2, PosZ = -3 }, Scale = { ScaleX = 6, ScaleY = 6 } })
      tnx.spawn("Thing", { Transform = { PosX = -2, PosY = 1 } })
    end`)
		s := g.Scene()
		s.Sync()
		for want, point := range map[int]geom.Vec{0: {X: 3}, 2: {X: -3, Y: -2, Z: -3}, 3: {X: -2, Y: 1}} {
			x, y, _ := new(s.Camera(1).Projection()).Project(point)
			if got := s.Pick(s.Camera(1).Ray(x, y)); int(got) != want {
				t.Errorf("%s: at %v is entity %d, want %d", projection, point, got, want)
			}
		}
	}
}
