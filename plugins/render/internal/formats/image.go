package formats

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"
	"regexp"
	"strings"

	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/render/scene"
)

// maxPixels is 8,192 × 4,096, in any shape.
const maxPixels = 1 << 25

// Images reads PNG, JPEG and WebP. It goes by a file's first bytes, since downloads often have the wrong ending.
var Images = asset.Format[*scene.Image]{
	Noun: "image", Extensions: []string{".png", ".jpg", ".jpeg", ".jfif", ".webp"},
	DecodeSource: func(src *asset.Source) (*scene.Image, int, error) {
		if isAnimatedPNG(src.Data) {
			src.Warn(*diag.Warnf(diag.Pos{File: src.Mod.Path(src.Path)}, "this PNG is animated, and only its first picture is drawn").WithHint(sheetHint))
		}
		return decodeImage(src.Data)
	},
}

const sheetHint = "export its frames side by side, as a sprite sheet"

func decodeImage(data []byte) (*scene.Image, int, error) { return decodeImageWith(data, toRGBA) }

func decodeImageWith(data []byte, flatten func(image.Image) *image.RGBA) (*scene.Image, int, error) {
	var pixels image.Image
	var err error
	switch {
	case bytes.HasPrefix(data, []byte(pngMagic)):
		pixels, err = decodePNG(data)
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		pixels, err = decodeJPEG(data)
	case len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP":
		pixels, err = decodeWebP(data)
	default:
		err = refuseImage(data)
	}
	if err != nil {
		return nil, 0, err
	}
	img := &scene.Image{RGBA: flatten(pixels)}
	for i := 3; i < len(img.Pix) && !img.Translucent; i += 4 {
		img.Translucent = img.Pix[i] != 0 && img.Pix[i] != 255
	}
	return img, len(img.Pix), nil
}

// decodeWithinLimit reads the size first, so that a small file cannot ask for much memory.
func decodeWithinLimit(data []byte, config func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) (image.Image, error) {
	size, err := config(bytes.NewReader(data))
	switch {
	case err != nil:
		return nil, explainDecoding(err)
	case size.Width < 1 || size.Height < 1:
		return nil, fmt.Errorf("it is %d × %d pixels", size.Width, size.Height)
	case size.Width > maxPixels/size.Height:
		return nil, diag.Errorf(diag.Pos{}, "it is %d × %d pixels, and an image may have at most %d, such as 8192 × 4096", size.Width, size.Height, maxPixels).
			WithHint("scale it down")
	}
	decoded, err := decode(bytes.NewReader(data))
	if err != nil {
		return nil, explainDecoding(err)
	}
	return decoded, nil
}

func explainDecoding(err error) error {
	cause := strings.TrimPrefix(err.Error(), "png: ")
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF), strings.Contains(cause, "short "):
		return errors.New("it is cut short")
	case strings.HasPrefix(cause, "unsupported"):
		return diag.Errorf(diag.Pos{}, "it has an %s", cause).WithHint("open it in an image editor, and export it as PNG")
	}
	return errors.New("it is corrupted: " + cause)
}

// toOpaque is toRGBA for an image whose alpha means nothing, so that its clear pixels keep their colours.
func toOpaque(decoded image.Image) *image.RGBA {
	fill := func(pix []uint8, first, step int) {
		for i := first; i < len(pix); i += step {
			pix[i] = math.MaxUint8
		}
	}
	switch img := decoded.(type) {
	case *image.NRGBA:
		fill(img.Pix, 3, 4)
	case *image.NRGBA64:
		fill(img.Pix, 6, 8)
		fill(img.Pix, 7, 8)
	case *image.NYCbCrA:
		decoded = &img.YCbCr
	case *image.Paletted:
		for i, c := range img.Palette {
			if straight, ok := c.(color.NRGBA); ok {
				img.Palette[i] = color.RGBA{straight.R, straight.G, straight.B, math.MaxUint8}
			}
		}
	}
	return toRGBA(decoded)
}

func toRGBA(decoded image.Image) *image.RGBA {
	if pixels, ok := decoded.(*image.RGBA); ok && pixels.Rect.Min == (image.Point{}) && pixels.Stride == 4*pixels.Rect.Dx() {
		return pixels
	}
	pixels := image.NewRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	draw.Draw(pixels, pixels.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return pixels
}

const exportImageHint = "export it as PNG: renaming a file does not convert it"

// otherImages says what a file is, by a pattern for its first bytes. A dot stands for a byte that is not ASCII, too.
var otherImages = []struct{ start, what string }{
	{`$`, "empty"},
	{`GIF8`, "in the GIF format"},
	{`BM`, "in the BMP format"},
	{`II\*\x00|MM\x00\*`, "in the TIFF format"},
	{`8BPS`, "a Photoshop document"},
	{`gimp xcf`, "a GIMP document"},
	{`.{4}ftypavi`, "in the AVIF format"},
	{`.{4}ftyp(hei|mif)`, "in the HEIC format"},
	{`.{4}JXL `, "in the JPEG XL format"},
	{`.{4}jP  `, "in the JPEG 2000 format"},
	{`%PDF`, "in the PDF format"},
	{`qoif`, "in the QOI format"},
	{`v/1\x01`, "in the OpenEXR format"},
	{`\x00\x00\x01\x00`, "a Windows icon"},
	{`DDS `, "in the DDS format"},
	{`.KTX`, "in the KTX format"},
	{`.*<svg`, "in the SVG format"},
	{`(?i)\s*<(!doctype )?html`, "a web page"},
}

func refuseImage(data []byte) error {
	if err := refuseLFSPointer(data); err != nil {
		return err
	}
	what := "not a PNG, JPEG or WebP file"
	for _, other := range otherImages {
		if regexp.MustCompile(`(?s)^(` + other.start + `)`).Match(data[:min(len(data), 512)]) {
			what = other.what
		}
	}
	return diag.Errorf(diag.Pos{}, "it is %s", what).WithHint(exportImageHint)
}

// refuseLFSPointer fails for the text that Git leaves in place of a large file.
func refuseLFSPointer(data []byte) error {
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return diag.Errorf(diag.Pos{}, "it is a Git LFS pointer, and not the file itself").WithHint("run git lfs pull")
	}
	return nil
}
