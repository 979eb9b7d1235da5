package scene

import (
	"math"
	"testing"
	"unsafe"

	"github.com/tnxrun/tnx/systems/geom"
)

func TestAnInstanceIsThreeTexels(t *testing.T) {
	var i Instance
	if got := [...]uintptr{unsafe.Offsetof(i.Rotation), unsafe.Offsetof(i.Scale), unsafe.Sizeof(i)}; got != [...]uintptr{16, 32, 48} {
		t.Errorf("its texels end at %v", got)
	}
}

func TestARotationOfAnyLengthIsPacked(t *testing.T) {
	quarterTurn, none := geom.Vec{Z: -1}, geom.Vec{X: 1}
	for part, want := range map[float32]geom.Vec{
		math.Sqrt2 / 2: quarterTurn, -40: quarterTurn, 0.01: quarterTurn, 0: none, float32(math.Inf(1)): none, float32(math.NaN()): none,
	} {
		i := Instance{Rotation: packRotation(0, part, 0, part)}
		if got := i.Axes()[0]; !(got.Sub(want).Len() < 1e-4) {
			t.Errorf("with Y and W of %v, X points along %v, want %v", part, got, want)
		}
	}
}

func TestChannelsAreClamped(t *testing.T) {
	for v, want := range map[float32]uint8{-3: 0, 0: 0, 0.5: 128, 1: 255, 7: 255} {
		if got := packChannel(math.Float32bits(v)); got != want {
			t.Errorf("%v is %d, want %d", v, got, want)
		}
	}
}

func TestAFrameWrapsIntoItsSheet(t *testing.T) {
	for in, want := range map[[3]int32]uint32{{5, 4, 2}: 5, {8, 4, 2}: 0, {-1, 4, 2}: 7, {700, 999, 0}: 700, {-1, 1 << 30, 1 << 30}: maxCells*maxCells - 1} {
		if got := newSheet(in[1], in[2]).wrap(in[0]); got != want {
			t.Errorf("frame, columns and rows of %v give %d, want %d", in, got, want)
		}
	}
}
