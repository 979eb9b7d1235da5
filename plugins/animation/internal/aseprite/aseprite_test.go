package aseprite

import (
	"image"
	"reflect"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/diag"
)

const array = `{ "frames": [
 { "filename": "a 0", "frame": { "x": 8, "y": 4, "w": 8, "h": 4 }, "rotated": false, "spriteSourceSize": { "x": 0 }, "duration": 100 },
 { "filename": "a 1", "frame": { "x": 16, "y": 0, "w": 8, "h": 4 }, "duration": 250 } ],
 "meta": { "image": "a.png", "size": { "w": 24, "h": 8 }, "scale": "1",
 "frameTags": [ { "name": "go", "from": 0, "to": 1, "direction": "pingpong", "color": "#000000ff", "repeat": "3" } ] } }`

func TestAFileIsReadHoweverItIsSaved(t *testing.T) {
	want := &Sheet{"a.png", 3, 2, []Frame{{4, 0.1}, {2, 0.25}}, []Tag{{"go", "pingpong", 0, 1, 3}}, image.Pt(8, 4), nil}
	for _, text := range []string{array, "\ufeff" + strings.ReplaceAll(array, "\n", "\r\n"), strings.Replace(array, `"3"`, "3", 1)} {
		if got, err := Decode([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v and %v", got, err)
		}
	}
}

func TestFaultsSayHowToExport(t *testing.T) {
	for _, c := range [][3]string{
		{`"w": 24`, `"w": 32.5`, "JSON Data"}, {`"x": 16`, `"x": 9000000000000000000`, "JSON Data"},
		{`"rotated": false`, `"sourceSize": { "w": 9000, "h": 9000 }`, "Trim"}, {`"w": 8`, `"w": 0`, "JSON Data"}, {`"to": 1`, `"to": 2`, "Ignore Empty"},
		{"false", "true", "JSON Data"}, {"250", "0", "JSON Data"}, {`"3"`, `"-1"`, "Repeat"}, {"frames", "layers", "JSON Data"}, {"] } }", "", "JSON Data"},
	} {
		_, err := Decode([]byte(strings.Replace(array, c[0], c[1], 1)))
		if err == nil || !strings.Contains(diag.From(err).Hint, c[2]) {
			t.Errorf("with %s: got %v, want a hint of %s", c[1], err, c[2])
		}
	}
}
