package kernel

import (
	"fmt"
	"slices"
	"testing"
)

// BenchmarkIntegrateFrames moves a world block by block from each frame of a
// ring into the next, which is bound by memory rather than by arithmetic.
func BenchmarkIntegrateFrames(b *testing.B) {
	const block, entities = 512, 200 * 512
	newFrame := func() []uint32 { return slices.Repeat([]uint32{uniformCell(false, 1)}, 3*entities) }
	axes := func(frame []uint32, at int) [3][]uint32 {
		return [3][]uint32{frame[at:][:block], frame[entities+at:][:block], frame[2*entities+at:][:block]}
	}
	for _, frames := range []int{1, 8, 128} {
		b.Run(fmt.Sprintf("frames=%d", frames), func(b *testing.B) {
			s, live, vel, ring := Select(true), allLive(block), newFrame(), make([][]uint32, frames)
			for i := range ring {
				ring[i] = newFrame()
			}
			for tick := 0; b.Loop(); tick++ {
				from, to := ring[tick%frames], ring[(tick+1)%frames]
				for at := 0; at < entities; at += block {
					s.Integrate(false, new(axes(to, at)), new(axes(from, at)), new(axes(vel, at)), 1.0/60, live)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*entities), "ns/lane")
		})
	}
}
