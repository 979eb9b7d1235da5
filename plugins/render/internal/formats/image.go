package formats

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"image/png"
	"io"
	"strings"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/render/scene"
)

// maxSide is within what any GPU that can run the window allows.
const maxSide = 4096

// Images reads PNG of any depth and colour type.
var Images = asset.Format[*scene.Image]{Noun: "image", Extensions: []string{".png"}, Decode: decodePNG}

func decodePNG(data []byte) (*scene.Image, int, error) {
	if !bytes.HasPrefix(data, []byte("\x89PNG")) {
		return nil, 0, diag.Errorf(diag.Pos{}, "it is not a PNG file").WithHint("export it as PNG: renaming a file does not convert it")
	}
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err == nil && max(size.Width, size.Height) > maxSide {
		return nil, 0, diag.Errorf(diag.Pos{}, "it is %d × %d pixels, and a side may be at most %d", size.Width, size.Height, maxSide).WithHint("scale it down")
	}
	var decoded image.Image
	if err == nil {
		decoded, err = png.Decode(bytes.NewReader(data))
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, 0, errors.New("it is cut short")
	case err != nil:
		return nil, 0, errors.New("it is corrupted: " + strings.TrimPrefix(err.Error(), "png: "))
	}
	img := &scene.Image{RGBA: image.NewRGBA(decoded.Bounds())}
	draw.Draw(img.RGBA, img.Rect, decoded, image.Point{}, draw.Src)
	for i := 3; i < len(img.Pix) && !img.Translucent; i += 4 {
		img.Translucent = img.Pix[i] != 0 && img.Pix[i] != 255
	}
	return img, len(img.Pix), nil
}
