package model_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render/model"
)

func read[T any](format asset.Format[T], name string, data []byte) (T, error) {
	mod := &schema.Mod{Name: "game", Files: fstest.MapFS{name: {Data: data}}}
	return asset.NewLibrary(&schema.Game{Mods: []*schema.Mod{mod}}, format).Find(mod, name)
}

func TestObjectsOfAnOBJ(t *testing.T) {
	const corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
	for text, want := range map[string]string{
		"f 1 2 3 4": "[{ [[0 1 2] [0 2 3]]}]",
		"f 1 2 3\no Empty\no Left wall\ng paint\nf 1 3 4\ng trim\nf -1 -2 -3": "[{ [[0 1 2]]} {Left wall [[0 2 3] [3 2 1]]}]",
		"g a\nf 1 2 3\ng b\nf 1 3 4\ng c":                                     "[{a [[0 1 2]]} {b [[0 2 3]]}]",
	} {
		m, err := read(model.Models, "a.obj", []byte(corners+text))
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(m.Objects); got != want || len(m.Positions) != 4 || !slices.Equal(m.Paths, []string{"a.obj"}) {
			t.Errorf("%q gives %s from %v, want %s", text, got, m.Paths, want)
		}
	}
}

func TestHeightMapsKeepTheirDepth(t *testing.T) {
	deep, tinted := image.NewGray16(image.Rect(0, 0, 3, 2)), image.NewNRGBA(image.Rect(0, 0, 3, 2))
	deep.SetGray16(2, 1, color.Gray16{Y: 1})
	tinted.SetNRGBA(2, 1, color.NRGBA{R: 51, G: 51, B: 51})
	for img, want := range map[image.Image]float32{deep: 1.0 / 65535, tinted: 0.2, image.NewGray(image.Rect(0, 0, 1, 9)): -1} {
		var file bytes.Buffer
		if err := png.Encode(&file, img); err != nil {
			t.Fatal(err)
		}
		m, err := read(model.HeightMaps, "a.png", file.Bytes())
		if want < 0 && (err == nil || !strings.Contains(err.Error(), "at least 2 × 2")) || want >= 0 && (err != nil || m.Columns != 3 || m.Heights[5] != want) {
			t.Errorf("got %v, %v, want a last height of %v", m, err, want)
		}
	}
}
