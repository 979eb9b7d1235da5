package reload

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/textfile"
)

// assetMarks are texts of which a JSON asset has at least one: Tiled's maps, tilesets and templates, and Aseprite's sheets.
// Profiles and reports are JSON too, and a game that writes one in its own folder must not reload for it.
var assetMarks = []string{`"tilewidth"`, `"template"`, `"sourceSize"`}

func isJSON(name string) bool { return strings.EqualFold(filepath.Ext(name), ".json") }

func isAsset(json []byte) bool {
	text := textfile.Decode(json)
	return slices.ContainsFunc(assetMarks, func(mark string) bool { return bytes.Contains(text, []byte(mark)) })
}
