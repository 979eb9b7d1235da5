// Package aseprite reads the JSON that Aseprite writes beside a sprite sheet, as a hash or as an array.
//
// The file gives each frame a rectangle of the image. Entities are drawn from the cells of a grid, so a
// sheet is used as it is if its rectangles are such cells, in any order and with any of them shared. The
// frames of any other, which is trimmed, padded or packed, are copied to a new grid.
package aseprite

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"strconv"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/textfile"
)

// A Sheet is an exported sprite.
type Sheet struct {
	// Image is the picture's path, as it was written. It may be empty.
	Image         string
	Columns, Rows int
	Frames        []Frame
	Tags          []Tag

	// cell is the size of the largest frame. pieces has what each cell shows, or is nil if the image is a grid.
	cell   image.Point
	pieces []piece
}

// A Frame is a cell, counted along each row, and how long it is shown.
type Frame struct {
	Cell    int32
	Seconds float64
}

// A Tag names the Frames from one to another, inclusive.
type Tag struct {
	Name, Direction string
	From, To        int
	// Repeat is how many times it is played through, or 0 for ever.
	Repeat int
}

type rectangle struct{ X, Y, W, H int }

type frame struct {
	Frame, SpriteSourceSize, SourceSize rectangle
	Rotated                             bool
	Duration                            float64
}

type document struct {
	Frames frames
	Meta   struct {
		Image     string
		Size      rectangle
		FrameTags []struct {
			Name, Direction string
			From, To        int
			Repeat          json.Number // Aseprite puts it in quotes.
		}
	}
}

// frames keeps the order of a hash, which is the only record of the frames' numbers.
type frames []frame

func (list *frames) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*[]frame)(list))
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var f frame
		_, err = decoder.Token()
		if err == nil {
			err = decoder.Decode(&f)
		}
		*list = append(*list, f)
	}
	return err
}

// ExportHint says how to make a file.
const ExportHint = "in Aseprite, use File > Export Sprite Sheet, and under Output check Output File, JSON Data and Tags"

func refuse(hint, format string, args ...any) error {
	return diag.Errorf(diag.Pos{}, format, args...).WithHint(hint)
}

// Decode reads a file. Its error is a *diag.Diagnostic.
func Decode(data []byte) (*Sheet, error) {
	data = textfile.Decode(data)
	var doc document
	if err := json.Unmarshal(data, &doc); err != nil {
		return nil, explain(err, data)
	}
	if len(doc.Frames) == 0 {
		return nil, refuse(ExportHint, "it has no frames")
	}
	s := &Sheet{Image: doc.Meta.Image}
	if err := s.placeFrames(doc.Frames, doc.Meta.Size); err != nil {
		return nil, err
	}
	for _, t := range doc.Meta.FrameTags {
		if t.From < 0 || t.To < t.From || t.To >= len(s.Frames) {
			return nil, refuse("export all frames, with Ignore Empty unchecked",
				"its tag %.80q is of frames %d to %d, and it has 0 to %d", t.Name, t.From, t.To, len(s.Frames)-1)
		}
		repeat, err := strconv.ParseUint(t.Repeat.String(), 10, 16)
		if err != nil && t.Repeat != "" {
			return nil, refuse("set Repeat in the tag's properties", "its tag %.80q repeats %.20s times", t.Name, t.Repeat)
		}
		s.Tags = append(s.Tags, Tag{t.Name, t.Direction, t.From, t.To, int(repeat)})
	}
	return s, nil
}

func explain(err error, data []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n"))
		return diag.Errorf(diag.Pos{Line: line}, "it is not JSON: %v", err).WithHint(ExportHint)
	}
	what := ""
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		what = fmt.Sprintf(": %.80s cannot be this %.40s", wrong.Field, wrong.Value)
	}
	return refuse(ExportHint, "it is not as Aseprite writes it%s", what)
}
