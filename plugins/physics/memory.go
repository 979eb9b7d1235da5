package physics

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/storage"
)

// memory is the simulation state of a body that is in none of its fields.
type memory struct {
	// page is nil until the body's first step.
	page *page
	// A body that is not awake is asleep, or is not dynamic and is not moving.
	awake bool
	// drowsy says, during a step, that it will not be awake after it.
	drowsy bool
	// still counts the steps for which it has been slow enough to sleep.
	still int32
	// fingerprint is that of its fields when it fell asleep. It wakes if they come to differ.
	fingerprint uint64
	// ties is in the order of the others' handles.
	ties []tie
}

// A tie is one body's end of a bond.
type tie struct {
	handle storage.Handle
	other  *body
	*bond
}

// A bond is what is kept of a contact. Its load is on the later of the two bodies.
type bond struct {
	load            solver.WarmStart
	touching, solid bool
	// serial is the last step that had the contact.
	serial int
}

// pageSize is how many bodies, with neighbouring ids, are stored as one string. A step
// rewrites only the pages on which something is awake.
const pageSize = 64

type page struct {
	number  int
	bodies  [pageSize]*body
	unsaved bool
}

// seat returns the page of a handle, and its place there.
func seat(h storage.Handle) (number, place int) {
	return h.Index() / 2 / pageSize, h.Index() / 2 % pageSize
}

func (w *world) enrol(b *body) {
	number, place := seat(b.handle)
	if w.pages[number] == nil {
		w.pages[number] = &page{number: number}
	}
	b.page = w.pages[number]
	b.page.bodies[place] = b
}

// strike takes a body off its page.
func (w *world) strike(b *body) {
	_, place := seat(b.handle)
	w.touch(b.page)
	b.page.bodies[place], b.page = nil, nil
}

// remembered returns the body that had a handle in the last step, or nil.
func (w *world) remembered(h storage.Handle) *body {
	if number, place := seat(h); w.pages[number] != nil {
		if b := w.pages[number].bodies[place]; b != nil && b.handle == h {
			return b
		}
	}
	return nil
}

func (w *world) touch(p *page) {
	if !p.unsaved {
		p.unsaved, w.unsaved = true, append(w.unsaved, p)
	}
}

// touchPages notes a change to a bond, which the body with the greater handle stores. That is
// seldom the floor, so a floor's page is not rewritten for all that moves on it.
func (w *world) touchPages(a, b *body) {
	if a.handle < b.handle {
		a = b
	}
	w.touch(a.page)
}

func (b *body) findTie(other *body) (int, bool) {
	return slices.BinarySearchFunc(b.ties, other.handle, func(t tie, h storage.Handle) int { return cmp.Compare(t.handle, h) })
}

func bondOf(a, b *body) *bond {
	if len(a.ties) > len(b.ties) {
		a, b = b, a
	}
	if i, ok := a.findTie(b); ok {
		return a.ties[i].bond
	}
	return nil
}

func join(a, b *body) *bond {
	shared := &bond{}
	for _, end := range [...]pair{{a, b}, {b, a}} {
		i, _ := end.a.findTie(end.b)
		end.a.ties = slices.Insert(end.a.ties, i, tie{end.b.handle, end.b, shared})
	}
	return shared
}

func (w *world) untie(a, b *body) {
	w.touchPages(a, b)
	for _, end := range [...]pair{{a, b}, {b, a}} {
		i, _ := end.a.findTie(end.b)
		end.a.ties = slices.Delete(end.a.ties, i, i+1)
	}
}

// fingerprint covers gravity too, so that a save wakes if it is loaded under another.
func (w *world) fingerprint(b *body) uint64 {
	var room [4*slots + 3*8]byte
	data := room[:0]
	for _, cell := range &b.cells {
		data = binary.LittleEndian.AppendUint32(data, cell)
	}
	for axis := range 3 {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(w.gravity.At(axis)+0))
	}
	return xxhash.Sum64(data)
}
