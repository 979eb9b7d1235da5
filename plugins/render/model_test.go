package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"
)

// The square faces the sun, and so has exactly its colours. It covers the pixels from 30, 26 to 70, 54.
const (
	corners = "v -2 -1.4 1.4\nv 2 -1.4 1.4\nv 2 1.4 -1.4\nv -2 1.4 -1.4\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
	square  = corners + "f 1/1 2/2 3/3 4/4\n"
)

var red, green, white = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{255, 255, 255, 255}

// texture is red in its bottom left quarter, and green elsewhere.
func texture(alpha uint8) string {
	img := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	for i := range 4 {
		img.SetNRGBA(i%2, i/2, color.NRGBA{G: 255, A: alpha})
	}
	img.SetNRGBA(0, 1, color.NRGBA{R: 255, A: 255})
	var data bytes.Buffer
	_ = png.Encode(&data, img) // A buffer cannot fail.
	return data.String()
}

// model draws art/m.obj, after a script has done what it likes to the entity e.
func model(t *testing.T, files map[string]string, script string) (*image.RGBA, game) {
	t.Helper()
	g := startWith(t, files, "", `on_start = function()
      tnx.spawn("Eye") local e = tnx.spawn("Thing", { MeshRef = { Mesh = "art/m.obj" } }) `+script+` end`)
	return g.picture(t), g
}

func TestAMaterialPaintsItsFaces(t *testing.T) {
	for mtl, want := range map[string][2]color.RGBA{
		"Kd 1 0 0":                                        {red, red},
		"\tkd 0.2 # grey":                                 {{51, 51, 51, 255}, {51, 51, 51, 255}},
		"Kd 0 0 0\nKe 1 0 0":                              {red, red},
		"Kd 0 1 0\nKe 1 0 0":                              {green, green},
		"Kd 0 255 0":                                      {green, green},
		"Kd 1 0 0\nd 0.2":                                 {{51, 0, 204, 255}, {51, 0, 204, 255}},
		"Kd 1 0 0\nTr 0.8":                                {{51, 0, 204, 255}, {51, 0, 204, 255}},
		"Kd 1 0 0\nd 1\nTr 0.5":                           {red, red},
		"Kd 1 0 0\nTr 1":                                  {red, red},
		"map_Kd wood.png":                                 {red, green},
		"Kd 0.2 1 1\nmap_Kd wood.png":                     {{51, 0, 0, 255}, green},
		"Kd 0 0 0\nmap_Kd wood.png":                       {red, green},
		"d 0\nmap_Kd wood.png\nmap_d wood.png":            {red, green},
		`map_Kd .\WOOD.PNG# from Windows`:                 {red, green},
		`map_Kd "..\shared art\old  bark #2.png"`:         {red, green},
		`map_Kd C:\Users\Me\Desktop\Textures\leaf.png`:    {red, green},
		"map_Kd /home/me/leaf.png":                        {red, green},
		"map_Kd cafe\u0301.png":                           {red, green},
		"map_Kd -bm 1 -mm 0 1 -blendu on wood.png":        {red, green},
		"map_Kd -o 0.5 wood.png":                          {green, red},
		"map_Kd -o 0.5 0 0 -clamp on wood.png":            {green, green},
		"map_Kd -s 0.4 1 1 wood.png":                      {red, red},
		"map_Kd -s 1 4 1 -t 0 0 0 wood.png":               {green, green},
		"map_Kd -o 0 0.5 wood.png":                        {green, green},
		"map_Kd ghost.png":                                {red, {0, 51, 204, 255}},
		"Kd 1 0 0\nnewmtl Material #2\nKd 0 1 0\nillum 2": {red, red},
	} {
		files := map[string]string{
			"art/m.obj": "mtllib gone.mtl my paints.MTL\nusemtl Material #1\n" + square, "art/gone.mtl": "",
			"art/My Paints.mtl": "newmtl Material #1\n" + mtl, "art/ghost.png": texture(51),
		}
		for _, name := range []string{"art/wood.png", "shared art/old  bark #2.png", "art/Textures/leaf.png", "art/caf\u00e9.png"} {
			files[name] = texture(255)
		}
		img, g := model(t, files, "")
		if got := [2]color.RGBA{img.RGBAAt(40, 48), img.RGBAAt(60, 48)}; got != want || len(g.Warnings()) > 0 {
			t.Errorf("%q gives %v, want %v; it warns of %v", mtl, got, want, g.Warnings())
		}
	}
}

func TestWhatColoursAModel(t *testing.T) {
	const paints = "newmtl r\nKd 1 0 0\nnewmtl g\nKd 0 1 0\n"
	painted := func(with string) string { return strings.ReplaceAll(square, "1.4\n", "1.4 "+with+"\n") }
	const wall = corners + "usemtl r\nf 1 2 3 4\nusemtl g\nf 4 3 2 1\n"
	for name, c := range map[string]struct {
		obj, script string
		want        color.RGBA
	}{
		"no material":                    {square, "", white},
		"the MTL with the mesh's name":   {"mtllib old name.mtl\nusemtl g # green\n" + square, "", green},
		"Color tints":                    {"usemtl g\n" + square, "e.Color.G = 0.2", color.RGBA{0, 51, 0, 255}},
		"Texture replaces the materials": {"usemtl g\n" + square, `e.MeshRef.Texture = "t.png"`, red},
		"vertex colours":                 {painted("1 0 0"), "", red},
		"vertex colours in bytes":        {painted("51 0 0 255"), "", color.RGBA{51, 0, 0, 255}},
		"vertex alpha":                   {painted("1 0 0 0.2"), "", color.RGBA{51, 0, 204, 255}},
		"a weight is no colour":          {painted("0.5"), "", white},
		"the back of a face":             {corners + "f 4 3 2 1\n", "", white},
		"normals against the winding":    {corners + "vn 0 1 1\nf 4//1 3//1 2//1 1//1\n", "", white},
		"a normal of no length":          {corners + "vn 0 0 0\nf 1//1 2//1 3//1 4//1\n", "", white},
		"the front of a wall":            {wall, "", red},
		"the back of a wall":             {wall, "e:set_rotation(0, math.pi)", green},
		"a mirrored wall":                {wall, "e.Scale.ScaleX = -1", red},
		"a smooth wall":                  {"s 1\n" + wall, "", red},
		"a see-through wall blends once": {wall, "e.Color.A = 0.2", color.RGBA{51, 0, 204, 255}},
	} {
		img, _ := model(t, map[string]string{"art/m.obj": c.obj, "art/m.mtl": paints, "t.png": texture(255)}, c.script)
		if got := img.RGBAAt(40, 48); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestShadingIsSmoothOnlyWithinAGroup(t *testing.T) {
	const ridge = "v -1 -2 0\nv 1 -2 0\nv -1 0 2\nv 1 0 2\nv -1 2 0\nv 1 2 0\n%s\nf 1 2 4 3\n%s\nf 3 4 6 5\n"
	for groups, smooth := range map[[2]string]bool{{"s 1", ""}: true, {"s on", "s on"}: true, {"s 1", "s 2"}: false, {"s off", "s 0"}: false, {}: false} {
		img, _ := model(t, map[string]string{"art/m.obj": fmt.Sprintf(ridge, groups[0], groups[1])}, "")
		if step := img.RGBAAt(50, 39).R - img.RGBAAt(50, 40).R; (step < 10) != smooth || img.RGBAAt(50, 22).R < img.RGBAAt(50, 58).R+100 {
			t.Errorf("with %q, the shade steps by %d at the ridge", groups, step)
		}
	}
}

// boxes returns the lines of three nested cubes of different materials: the positions, and each face.
func boxes() (positions string, faces []string) {
	for box, size := range []float64{0.6, 1.2, 2} {
		for i := range 8 {
			positions += fmt.Sprintln("v", size*float64(i&1*2-1), size*float64(i&2-1), size*float64(i&4/2-1))
		}
		for _, f := range [][4]int{{1, 3, 4, 2}, {5, 6, 8, 7}, {1, 2, 6, 5}, {3, 7, 8, 4}, {1, 5, 7, 3}, {2, 4, 8, 6}} {
			faces = append(faces, fmt.Sprintln("usemtl", box, "\nf", 8*box+f[0], 8*box+f[1], 8*box+f[2], 8*box+f[3]))
		}
	}
	return positions, faces
}

func TestASeeThroughMeshOwesNothingToTheOrderOfItsFaces(t *testing.T) {
	const paints = "newmtl 0\nKd 1 0 0\nnewmtl 1\nmap_Kd t.png\nd 0.5\nnewmtl 2\nKd 1 1 0\nd 0.3\n"
	positions, faces := boxes()
	r := rand.New(rand.NewPCG(1, 1))
	for _, script := range []string{"", "e:set_rotation(0.5, 0.4)", "e:set_rotation(2, -1) e.Color.A = 0.5 e.Scale.ScaleY = -1"} {
		var first *image.RGBA
		for range 6 {
			r.Shuffle(len(faces), func(i, j int) { faces[i], faces[j] = faces[j], faces[i] })
			img, _ := model(t, map[string]string{"art/m.obj": positions + strings.Join(faces, ""), "art/m.mtl": paints, "art/t.png": texture(255)}, script)
			if first == nil {
				first = img
			}
			if !bytes.Equal(img.Pix, first.Pix) || covered(img).Dx() < 40 {
				t.Fatalf("after %q, two orders give different pictures, or none", script)
			}
		}
	}
}

func TestNearerPanesAreBlendedLast(t *testing.T) {
	const paints = "newmtl r\nKd 1 0 0\nd 0.6\nnewmtl g\nKd 0 1 0\nd 0.6\nnewmtl solid\nKd 1 1 1\n"
	pane := func(z float64, paint, face string) string {
		return fmt.Sprintf("v -2 -1 %[1]v\nv 2 -1 %[1]v\nv 2 1 %[2]v\nv -2 1 %[2]v\nusemtl %[3]s\nf %[4]s\n", z+1, z-1, paint, face)
	}
	const front, back = "-4 -3 -2 -1", "-1 -2 -3 -4"
	obj := pane(3, "r", back) + pane(-3, "solid", front) + pane(0, "g", front) + pane(-6, "r", front)
	img, _ := model(t, map[string]string{"art/m.obj": obj, "art/m.mtl": paints}, "")
	if got, want := img.RGBAAt(40, 45), (color.RGBA{194, 102, 41, 255}); got != want {
		t.Errorf("red over green over white is %v, want %v", got, want)
	}
}

func TestManySeeThroughMeshesShareAnOrder(t *testing.T) {
	positions, faces := boxes()
	_, g := model(t, map[string]string{"art/m.obj": positions + strings.Join(faces, "")},
		`for z = 1, 2000 do tnx.spawn("Thing", { Transform = { PosZ = -z / 4 }, Scale = { ScaleX = 0.01, ScaleY = 0.01 }, MeshRef = { Mesh = "art/m.obj" }, Color = { A = 0.5 } }) end`)
	s, drawn := g.Scene(), 0
	for _, b := range s.Batches {
		drawn += b.End - b.First
	}
	if drawn != 2001 || len(s.Batches) > 300 || len(s.Sorted) > 100_000 {
		t.Errorf("%d entities take %d batches and %d sorted indices", drawn, len(s.Batches), len(s.Sorted))
	}
}

func TestAPacksWarningsLeaveRoomForOthers(t *testing.T) {
	files, script := map[string]string{}, "names = {"
	for i := range 150 {
		files[fmt.Sprintf("%d.obj", i)], script = "mtllib gone.mtl\n"+square, script+fmt.Sprintf(`"%d.obj", `, i)
	}
	warnings := startWith(t, files, "", script+`"last.obj" }`).Warnings()
	if text := warnings.Error(); len(warnings) != 52 || !strings.Contains(text, "the rest are not shown") || !strings.Contains(text, "last.obj") {
		t.Errorf("there are %d warnings:\n%s", len(warnings), text)
	}
}
