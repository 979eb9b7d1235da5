package raster

import (
	"image/color"
	"testing"
)

func TestAHalfWayShadeRoundsAsInTheFirstRelease(t *testing.T) {
	pixel := make([]uint8, 4)
	blend(pixel, shaded(color.NRGBA{229, 172, 70, 255}, 0.44999999999999996))
	if got := [3]uint8(pixel); got != [3]uint8{103, 77, 31} {
		t.Errorf("got %v", got)
	}
}
