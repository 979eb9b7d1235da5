package formats

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/schema"
)

func encode(img image.Image) []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, img) // A buffer cannot fail.
	return data.Bytes()
}

func TestEverySortOfPNGLoads(t *testing.T) {
	box, orange := image.Rect(0, 0, 1, 1), color.NRGBA{R: 255, G: 128, A: 128}
	deep, grey := image.NewNRGBA64(box), image.NewGray16(box)
	deep.Set(0, 0, orange)
	grey.Set(0, 0, color.Gray{Y: 77})
	for _, c := range []struct {
		image.Image
		want color.RGBA
	}{{image.NewPaletted(box, color.Palette{orange}), color.RGBA{128, 64, 0, 128}}, {deep, color.RGBA{128, 64, 0, 128}}, {grey, color.RGBA{77, 77, 77, 255}}} {
		if img, _, err := decodeImage(encode(c.Image)); err != nil || img.RGBAAt(0, 0) != c.want || img.Translucent != (c.want.A < 255) {
			t.Errorf("%T gives %+v and %v", c.Image, img, err)
		}
	}
}

// sample returns a file that ImageMagick, cjpeg or cwebp made of four squares: red and green above, blue and white below.
func sample(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// quarters names the colour in the middle of each quarter of a picture, or has a "?" for one that is off.
func quarters(img *image.RGBA, alpha uint8) (names string) {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 4 }
	for _, at := range []image.Point{{1, 1}, {3, 1}, {1, 3}, {3, 3}} {
		got, name := img.RGBAAt(at.X*img.Rect.Dx()/4, at.Y*img.Rect.Dy()/4), "?"
		for letter, want := range map[string][3]uint8{"r": {1, 0, 0}, "g": {0, 1, 0}, "b": {0, 0, 1}, "w": {1, 1, 1}} {
			if near(got.R, want[0]*alpha) && near(got.G, want[1]*alpha) && near(got.B, want[2]*alpha) && near(got.A, alpha) {
				name = letter
			}
		}
		names += name
	}
	return names
}

func TestJPEGAndWebPKeepTheirColours(t *testing.T) {
	for name, alpha := range map[string]uint8{"progressive.jpg": 255, "cmyk.jpg": 255, "lossy.webp": 255, "lossless.webp": 255, "alpha.webp": 128} {
		img, _, err := decodeImage(sample(t, name))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := quarters(img.RGBA, alpha); got != "rgbw" || img.Translucent != (alpha < 255) {
			t.Errorf("%s shows %s, and starts with %v", name, got, img.RGBAAt(8, 8))
		}
	}
}

func withOrientation(photo []byte, order binary.AppendByteOrder, mark string, o int) []byte {
	tiff := order.AppendUint32(order.AppendUint16([]byte(mark), 42), 8)
	// There are two entries, of which the first is the image's width.
	for _, word := range []uint16{2, 0x0100, 3, 0, 0, 7, 0, 0x0112, 3, 0, 0, uint16(o), 0} {
		tiff = order.AppendUint16(tiff, word)
	}
	return slices.Concat(photo[:2], []byte{0xff, markerExif, 0, byte(8 + len(tiff))}, []byte("Exif\x00\x00"), tiff, photo[2:])
}

func TestAPhotoIsTurnedAsItsCameraWasHeld(t *testing.T) {
	square, _, _ := decodeImage(sample(t, "lossless.webp"))
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, square.SubImage(image.Rect(0, 0, 32, 24)), &jpeg.Options{Quality: 100}); err != nil {
		t.Fatal(err)
	}
	for o, want := range []string{"rgbw", "rgbw", "grwb", "wbgr", "bwrg", "rbgw", "brwg", "wgbr", "gwrb", "rgbw"} {
		for mark, order := range map[string]binary.AppendByteOrder{"II": binary.LittleEndian, "MM": binary.BigEndian} {
			img, _, err := decodeImage(withOrientation(photo.Bytes(), order, mark, o))
			if err != nil {
				t.Fatal(err)
			}
			if got := quarters(img.RGBA, 255); got != want || (img.Rect.Dx() == 24) != (o >= 5 && o <= 8) {
				t.Errorf("orientation %d in %s gives %s in %v, want %s", o, mark, got, img.Rect, want)
			}
		}
	}
}

func TestAnAnimatedPNGWarnsWhereverItIsUsed(t *testing.T) {
	still := encode(image.NewGray(image.Rect(0, 0, 1, 1)))
	const afterHeader, twoFrames = 33, "\x00\x00\x00\x08acTL\x00\x00\x00\x02\x00\x00\x00\x00\xf3\x8d\x93\x70"
	for want, data := range [][]byte{still, slices.Concat(still[:afterHeader], []byte(twoFrames), still[afterHeader:])} {
		mod := &schema.Mod{Name: "game", Files: fstest.MapFS{
			"m.obj": {Data: []byte(square + "vt 0 0\nusemtl a\nf 1/1 2/1 3/1")}, "m.mtl": {Data: []byte("newmtl a\nmap_Kd t.png")}, "t.png": {Data: data},
		}}
		game := &schema.Game{Mods: []*schema.Mod{mod}}
		images, meshes := asset.NewLibrary(game, Images), NewMeshLibrary(game)
		_, imageErr := images.Find(mod, "t.png")
		_, meshErr := meshes.Find(mod, "m.obj")
		got := append(images.Warnings(), meshes.Warnings()...)
		if imageErr != nil || meshErr != nil || len(got) != 2*want || want > 0 && !strings.Contains(got[1].Message, "animated") {
			t.Errorf("got %v, %v and the warnings %v", imageErr, meshErr, got)
		}
	}
}

func TestATextureWithoutCoordinatesWarns(t *testing.T) {
	mod := &schema.Mod{Name: "game", Files: fstest.MapFS{
		"m.obj": {Data: []byte(square + "usemtl a\nf 1 2 3")}, "m.mtl": {Data: []byte("newmtl a\nmap_Kd t.webp")}, "t.webp": {Data: sample(t, "lossy.webp")},
	}}
	meshes := NewMeshLibrary(&schema.Game{Mods: []*schema.Mod{mod}})
	_, err := meshes.Find(mod, "m.obj")
	if got := meshes.Warnings(); err != nil || len(got) != 1 || !strings.Contains(got[0].Message, "no texture coordinates") {
		t.Errorf("got %v and the warnings %v", err, got)
	}
}

func TestAStripMayBeAnyWidth(t *testing.T) {
	if img, size, err := decodeImage(encode(image.NewGray(image.Rect(0, 0, 100_000, 2)))); err != nil || img.Rect.Dx() != 100_000 || size != 800_000 {
		t.Errorf("it takes %d bytes, with %v", size, err)
	}
}

func TestABadImageSaysWhatItIs(t *testing.T) {
	photo := sample(t, "progressive.jpg")
	frame := bytes.Index(photo, []byte("\xff\xc2"))
	patched := func(at int, with string) []byte {
		return slices.Concat(photo[:frame+at], []byte(with), photo[frame+at+len(with):])
	}
	for _, c := range []struct {
		want string
		data []byte
	}{
		{"8193 × 4096 pixels", patched(5, "\x10\x00\x20\x01")},
		{"32 × 0 pixels", patched(5, "\x00\x00")},
		{"unsupported JPEG feature: precision", patched(4, "\x0c")},
		{"arithmetic coding", sample(t, "arithmetic.jpg")},
		{"at most 100", slices.Concat(photo[:2], bytes.Repeat([]byte("\xff\xda\x00\x02"), 101), photo[2:])},
		{"animated", sample(t, "animated.webp")},
		{"cut short", photo[:len(photo)-20]},
		{"cut short", sample(t, "lossy.webp")[:60]},
		{"cut short", encode(image.NewGray(image.Rect(0, 0, 1, 1)))[:40]},
		{"QOI format", []byte("qoif")},
		{"GIF format", []byte("GIF89a")},
		{"AVIF format", []byte("\x00\x00\x00\x1cftypavif")},
		{"KTX format", []byte("\xabKTX 20")},
		{"SVG format", []byte("<?xml?>\n<svg>")},
		{"Git LFS", []byte("version https://git-lfs.github.com/spec/v1\n")},
		{"empty", nil},
		{"not a PNG, JPEG or WebP", []byte("hello")},
	} {
		if _, _, err := decodeImage(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzJPEGSegments(f *testing.F) {
	f.Add(withOrientation(sample(f, "progressive.jpg"), binary.BigEndian, "MM", 6))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, body := range jpegSegments(data) {
			if o := exifOrientation(body[min(len(body), 6):]); o < 1 || o > 8 {
				t.Errorf("the orientation is %d", o)
			}
		}
	})
}
