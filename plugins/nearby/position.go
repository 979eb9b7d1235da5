package nearby

import (
	"math"

	"github.com/tnxrun/tnx/storage"
)

// A position is the x, y and z rows of one type.
type position [3]*storage.Row

// blocks is the positions in one chunk.
type blocks struct{ x, y, z []uint32 }

func (p *position) read(c *storage.Chunk) blocks {
	return blocks{c.Read(p[0]), c.Read(p[1]), c.Read(p[2])}
}

func (p *position) kind() storage.Kind { return p[0].Kind() }

func (b *blocks) decode(lane int, k storage.Kind) (x, y, z float64) {
	return k.Decode(b.x[lane]), k.Decode(b.y[lane]), k.Decode(b.z[lane])
}

// coordinate is Kind.Decode for the two kinds that a position may have. It keeps negative zero.
func coordinate(cell uint32, k storage.Kind) float64 {
	if k == storage.KindFixed {
		return storage.Fixed32(cell).Float64()
	}
	return float64(math.Float32frombits(cell))
}
