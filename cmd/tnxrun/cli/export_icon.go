package cli

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// iconSide is the largest that any system shows.
const iconSide, maxIconSide, maxIconBytes = 256, 4096, 64 << 20

// findIcon reads the file that was asked for, or else the icon.png of the first mod that has one. It may return nil.
func findIcon(file string, mods []*schema.Mod) (image.Image, error) {
	if file != "" {
		icon, err := readFile(file, readIcon)
		if err != nil {
			return nil, err
		}
		return icon, nil
	}
	for _, m := range mods {
		entries, _ := fs.ReadDir(m.Files, ".") // The mod has loaded.
		if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), "icon.png") }); i >= 0 {
			data, err := fs.ReadFile(m.Files, entries[i].Name())
			if err != nil {
				return nil, err
			}
			return readIcon(bytes.NewReader(data), m.Path(entries[i].Name()))
		}
	}
	return nil, nil //nolint:nilnil // A game need not have one.
}

// readIcon fits a picture into a square. One that is enlarged is taken for pixel art, and stays sharp.
func readIcon(from io.Reader, name string) (*image.NRGBA, error) {
	data, err := io.ReadAll(io.LimitReader(from, maxIconBytes))
	var picture image.Image
	if size, unread := png.DecodeConfig(bytes.NewReader(data)); unread == nil && max(size.Width, size.Height) > maxIconSide {
		err = errors.New("it is too large")
	} else if err == nil {
		picture, err = png.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return nil, diag.Errorf(diag.Pos{File: name}, "cannot read the icon: %v", err).WithHint("save it as a PNG of 256 × 256 pixels")
	}
	size := picture.Bounds().Size()
	longest, scaler := max(size.X, size.Y), draw.Scaler(draw.CatmullRom)
	if longest < iconSide {
		scaler = draw.NearestNeighbor
	}
	size = size.Mul(iconSide).Div(longest)
	icon := image.NewNRGBA(image.Rect(0, 0, iconSide, iconSide))
	scaler.Scale(icon, image.Rectangle{Max: size}.Add(icon.Rect.Max.Sub(size).Div(2)), picture, picture.Bounds(), draw.Src, nil)
	return icon, nil
}
