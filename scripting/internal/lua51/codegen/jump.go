package codegen

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// A jump reaches only so far. So a long function has a relay every so often: a run of spare
// jumps that control passes over, and through which a far jump gets to its destination.
const (
	relayGap  = jumpBias / 4
	relaySize = 1024
)

type relay struct {
	start int
	// destinations is parallel to the jumps that are in use.
	destinations []int
}

// jump emits a jump whose destination is set later, by patchToHere or patchTo.
func (f *function) jump() int { return f.emit(lua.OP_JMP, 0, 0, 0) }

// patchToHere aims jumps at the next instruction.
func (f *function) patchToHere(jumps ...int) { f.patchTo(len(f.code), jumps...) }

func (f *function) patchTo(destination int, jumps ...int) {
	for _, pc := range jumps {
		to := destination
		if !reaches(pc, to) {
			to = f.relayed(pc, to)
		}
		f.code[pc] |= uint32(to - pc - 1 + jumpBias)
	}
}

func reaches(from, to int) bool { return max(to-from-1, from+1-to) <= jumpBias }

// allowRelay emits a relay if one is due. It is called between statements, and between the fields of a constructor.
func (f *function) allowRelay() {
	if len(f.code) < f.lastRelay+relayGap {
		return
	}
	over := f.jump()
	f.lastRelay, f.relays = len(f.code), append(f.relays, &relay{start: len(f.code)})
	for range relaySize {
		f.jump()
	}
	f.patchToHere(over)
}

// relayed returns the address of a jump that is within reach, and leads on to a destination that is not.
func (f *function) relayed(from, destination int) int {
	var best *relay
	for _, r := range f.relays {
		end := r.start + relaySize
		between := from < r.start && end <= destination || destination < r.start && end <= from
		if between && reaches(from, r.start) && reaches(from, end) && (best == nil || from < destination) {
			best = r
		}
	}
	if best == nil || len(best.destinations) == relaySize {
		f.tooLarge()
	}
	i := slices.Index(best.destinations, destination)
	if i < 0 {
		i, best.destinations = len(best.destinations), append(best.destinations, destination)
		f.patchTo(destination, best.start+i)
	}
	return best.start + i
}
