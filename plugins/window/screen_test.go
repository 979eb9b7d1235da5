package window

import (
	"image"
	"testing"
)

func TestLetterbox(t *testing.T) {
	for outer, want := range map[image.Point]image.Rectangle{
		{1600, 900}: image.Rect(0, 0, 1600, 900), {800, 800}: image.Rect(0, 175, 800, 625), {900, 90}: image.Rect(370, 0, 530, 90), {1, 1}: image.Rect(0, 0, 1, 1),
	} {
		if got := letterbox(outer, image.Pt(1280, 720)); got != want {
			t.Errorf("in %v the view is %v, want %v", outer, got, want)
		}
	}
}

func TestTheScreenHasTheWindowsPixelsAtAnyScale(t *testing.T) {
	for _, density := range []float64{1, 1.1, 1.25, 1.5, 1.75, 2.25} {
		for pixels := 1; pixels < 4000; pixels++ {
			if got := realPixels(float64(pixels)/density, 0, density); got != image.Pt(pixels, 1) {
				t.Fatalf("%d pixels at a scale of %v become %v", pixels, density, got)
			}
		}
	}
}
