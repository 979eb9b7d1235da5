package formats

import (
	"image"

	"golang.org/x/image/webp"

	"github.com/tnxrun/tnx/framework/diag"
)

func decodeWebP(data []byte) (image.Image, error) {
	const flagsAt, animated = 20, 1 << 1
	if len(data) > flagsAt && string(data[12:16]) == "VP8X" && data[flagsAt]&animated != 0 {
		return nil, diag.Errorf(diag.Pos{}, "it is an animated WebP").WithHint(sheetHint)
	}
	decoded, err := decodeWithinLimit(data, webp.DecodeConfig, webp.Decode)
	if err != nil {
		return nil, err
	}
	switch lossy := decoded.(type) {
	case *image.YCbCr:
		widenRange(lossy)
	case *image.NYCbCrA:
		widenRange(&lossy.YCbCr)
	}
	return decoded, nil
}

// widenRange stretches a lossy WebP's channels to the range from 0 to 255 that package image assumes.
// They are stored as in video, with black at 16 and white at 235, and would look washed out.
func widenRange(img *image.YCbCr) {
	stretch := func(channel []uint8, from, to, span float64) {
		var table [256]uint8
		for v := range table {
			table[v] = uint8(min(max(to+(float64(v)-from)*255/span, 0), 255) + 0.5)
		}
		for i, v := range channel {
			channel[i] = table[v]
		}
	}
	stretch(img.Y, 16, 0, 219)
	stretch(img.Cb, 128, 128, 224)
	stretch(img.Cr, 128, 128, 224)
}
