package formats

import "github.com/tnxrun/tnx/plugins/render/scene"

// DecodeImage reads an image that another file holds.
func DecodeImage(data []byte) (*scene.Image, error) {
	pixels, _, err := decodeImage(data)
	return pixels, err
}
