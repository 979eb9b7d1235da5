package window

import (
	"image"
	"testing"
)

func TestAnImageThatDoesNotFitIsReported(t *testing.T) {
	reported := false
	s := sprites{bytes: maxBytes, onFull: func() { reported = true }}
	if img := s.cached(tile{part: image.Rect(0, 0, 1, 1)}); img != nil || !reported {
		t.Errorf("got %v, and reported is %v", img, reported)
	}
}
