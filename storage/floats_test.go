package storage

import (
	"math"
	"testing"
)

func TestBatchesOfFloatsAreConvertedAsSingleOnesAre(t *testing.T) {
	t.Run("float32", checkFloats[float32])
	t.Run("float64", checkFloats[float64])
}

func checkFloats[T float32 | float64](t *testing.T) {
	odd := []float64{math.Copysign(0, -1), 0.1, 1 + 0x1p-24, 1e-42, math.MaxFloat32 * (1 + 0x1p-30), -1e39, math.Inf(1), math.NaN()}
	for _, v := range odd {
		for n := range batchLanes << batchLanes {
			lane, mask := n>>batchLanes, uint8(n)
			values, old := [batchLanes]T{1, 2, 3, 4, 5, 6, 7, 8}, [batchLanes]uint32{11, 12, 13, 14, 15, 16, 17, 18}
			values[lane] = T(v)
			want, fits := old, mask>>lane&1 == 0 || math.Abs(v) < 1e39
			for i := range want {
				if fits && mask>>i&1 != 0 {
					want[i], _ = KindFloat.Encode(float64(values[i]))
				}
			}
			fast, plain := old, old
			if encodeFloats(&fast, &values, mask) != fits || encodeFloatsPlain(&plain, &values, mask) != fits || fast != want || plain != want {
				t.Fatalf("%v under %08b gives %x and %x, want %x", values, mask, fast, plain, want)
			}
			var twin [batchLanes]T
			decodeFloats(&values, &want)
			decodeFloatsPlain(&twin, &want)
			for i, cell := range want {
				bits := math.Float64bits(KindFloat.Decode(cell))
				if math.Float64bits(float64(values[i])) != bits || math.Float64bits(float64(twin[i])) != bits {
					t.Fatalf("%x gives %v and %v", want, values, twin)
				}
			}
		}
	}
}
