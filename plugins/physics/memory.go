package physics

import (
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/physics/internal/solver"
	"github.com/tnxrun/tnx/storage"
)

// A memory is the simulation state that is in no field: which bodies sleep, and the contacts cached
// from the last step. The bodies hold it decoded, and it is saved to App.State a page at a time.
type memory struct {
	table *state.Table
	pages map[int]*page
	// dirty has the pages that differ from the table.
	dirty []*page
	// loaded is set while the pages and the bodies on them come from the table as it is now.
	loaded bool
	// encoded has the dirty pages while they are saved, and buffers is scratch for each worker.
	encoded []string
	buffers [][]byte
}

// A bodyState is one body's part of the memory.
type bodyState struct {
	// page is nil until the body's first step.
	page *page
	// A body that is not awake is asleep, or is not dynamic and is not moving.
	awake bool
	// During a step, woken says that it was not awake before, and sleepy that it will not be after.
	woken, sleepy bool
	// stillSteps counts the steps for which it has been slow enough to sleep.
	stillSteps int32
	// fingerprint is that of its fields when it fell asleep. It wakes if they come to differ.
	fingerprint uint64
	// edges is in the order of the others' handles.
	edges []edge
}

// An edge is one body's end of a cached contact.
type edge struct {
	handle storage.Handle
	other  *body
	*cachedContact
}

// A cachedContact is what is kept of a contact between steps. Its impulses are on the later of the two bodies.
type cachedContact struct {
	warmStart solver.WarmStart
	// patches takes the place of warmStart for a pair that is not basic.
	patches         []cachedPatch
	touching, solid bool
	// step is the last step that had the contact.
	step int
}

// pageSize is how many bodies, with neighbouring ids, are stored as one string. A step
// rewrites only the pages on which something is awake.
const pageSize = 64

type page struct {
	number int
	bodies [pageSize]*body
	dirty  bool
}

// pageOf returns the page of a handle, and its place there.
func pageOf(h storage.Handle) (number, place int) {
	return h.Index() / 2 / pageSize, h.Index() / 2 % pageSize
}

func (m *memory) add(b *body) {
	number, place := pageOf(b.handle)
	if m.pages[number] == nil {
		m.pages[number] = &page{number: number}
	}
	b.page = m.pages[number]
	b.page.bodies[place] = b
}

// remove takes a body off its page.
func (m *memory) remove(b *body) {
	_, place := pageOf(b.handle)
	m.markDirty(b.page)
	b.page.bodies[place], b.page = nil, nil
}

// find returns the body that had a handle in the last step, or nil.
func (m *memory) find(h storage.Handle) *body {
	if number, place := pageOf(h); m.pages[number] != nil {
		if b := m.pages[number].bodies[place]; b != nil && b.handle == h {
			return b
		}
	}
	return nil
}

func (m *memory) markDirty(p *page) {
	if !p.dirty {
		p.dirty, m.dirty = true, append(m.dirty, p)
	}
}

// keeper returns the body that stores a pair's cached contact: the one with the greater handle. That is
// seldom the floor, so a floor's page is not rewritten for all that moves on it.
func keeper(a, b *body) *body {
	if a.handle < b.handle {
		return b
	}
	return a
}

func (m *memory) markContactDirty(a, b *body) { m.markDirty(keeper(a, b).page) }

func (b *body) findEdge(other *body) (int, bool) {
	low, high := 0, len(b.edges)
	for low < high {
		if middle := (low + high) / 2; b.edges[middle].handle < other.handle {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(b.edges) && b.edges[low].handle == other.handle
}

// findCached returns a pair's cached contact, or nil. It searches a's edges, which a step has prefetched, unless they are many.
func findCached(a, b *body) *cachedContact {
	if len(a.edges) > max(len(b.edges), mostEdgesFetched) {
		a, b = b, a
	}
	if i, ok := a.findEdge(b); ok {
		return a.edges[i].cachedContact
	}
	return nil
}

func link(a, b *body) *cachedContact {
	shared := &cachedContact{}
	for _, end := range [...]pair{{a, b}, {b, a}} {
		i, _ := end.a.findEdge(end.b)
		end.a.edges = slices.Insert(end.a.edges, i, edge{end.b.handle, end.b, shared})
	}
	return shared
}

func (m *memory) unlink(a, b *body) {
	m.markContactDirty(a, b)
	for _, end := range [...]pair{{a, b}, {b, a}} {
		i, _ := end.a.findEdge(end.b)
		end.a.edges = slices.Delete(end.a.edges, i, i+1)
	}
}

// fingerprint covers a body's fields. It covers gravity and the terrain at it too, so that a save wakes
// if it is loaded under another.
func (m *mirror) fingerprint(b *body, e *env) uint64 {
	var buffer [4*slots + 3*8]byte
	data := appendFloats(b.appendCells(buffer[:0]), e.gravity.X, e.gravity.Y, e.gravity.Z)
	if b.fitting != nil {
		data = b.fitting.appendTo(data)
	}
	return xxhash.Sum64(data) + m.terrainAt(b)
}

func (b *body) appendCells(data []byte) []byte {
	for _, cell := range &b.cells {
		data = le.AppendUint32(data, cell)
	}
	return data
}
