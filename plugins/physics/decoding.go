package physics

import (
	"encoding/binary"
	"math"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
	"github.com/tnxrun/tnx/storage"
)

// load decodes the state, if the memory may not match it.
func (m *memory) load(bodies *mirror, awake *awakeSet) error {
	if m.loaded {
		return nil
	}
	bodies.sync()
	m.pages, m.dirty, awake.list, bodies.removed = map[int]*page{}, nil, nil, nil
	for b := range bodies.all {
		b.bodyState, b.island = bodyState{edges: b.edges[:0]}, 0
		b.swamped.Store(false)
		if b.typ.ownVelocity {
			clear(b.cells[slotVelocity:slotShape])
		}
		if !b.absent {
			b.readPose() // A step that failed may have predicted its motion.
		}
		bodies.queue(b)
	}
	for _, value := range m.table.All() {
		d := decoder{memory: m, bodies: bodies, awake: awake, rest: []byte(value.Text())}
		d.require(d.byte() == pageVersion)
		if !d.page() {
			return diag.Errorf(diag.Pos{}, "the saved state of physics is corrupted, or is from a later release")
		}
	}
	m.loaded, awake.unsorted = true, true
	return nil
}

// A decoder reads a page, which may be damaged.
type decoder struct {
	*memory
	bodies *mirror
	awake  *awakeSet
	rest   []byte
	failed bool
}

func (d *decoder) require(ok bool) bool {
	d.failed = d.failed || !ok
	return !d.failed
}

func (d *decoder) take(n int) []byte {
	if !d.require(n <= len(d.rest)) {
		return make([]byte, n)
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

func (d *decoder) byte() byte { return d.take(1)[0] }

func (d *decoder) uvarint() uint64 {
	v, n := binary.Uvarint(d.rest)
	if d.require(n > 0) {
		d.rest = d.rest[n:]
	}
	return v
}

func (d *decoder) finite(v float64) float64 {
	d.require(math.Abs(v) <= math.MaxFloat32)
	return v
}

// body returns the body with a handle, or a stand-in for one that has left the store.
func (d *decoder) body(h storage.Handle) *body {
	b := d.find(h)
	if b != nil || !d.require(h.Valid() && !h.Cosmetic()) {
		return b
	}
	if number, place := pageOf(h); !d.require(d.pages[number] == nil || d.pages[number].bodies[place] == nil) {
		return nil
	}
	b = d.bodies.find(h)
	if b == nil {
		b = &body{handle: h}
		b.Proxy = &proxy{}
		if destroyed, ok := d.bodies.app.Store().Lookup(h); ok {
			b.Rank = rankOf(destroyed)
		}
		d.bodies.removed = append(d.bodies.removed, b)
	}
	d.add(b)
	return b
}

func (d *decoder) page() bool {
	for len(d.rest) > 0 && !d.failed {
		b := d.body(storage.Handle(d.uvarint()))
		if d.failed || !d.require(!b.awake) {
			break
		}
		flags := d.byte()
		b.awake = flags&flagAwake != 0
		if b.awake {
			b.stillSteps, d.awake.list = int32(min(d.uvarint(), math.MaxInt32-1)), append(d.awake.list, b)
		} else {
			b.fingerprint = le.Uint64(d.take(8))
		}
		for s := slotVelocity; s < slotShape && flags&flagVelocity != 0; s++ {
			if v := d.finite(math.Float64frombits(le.Uint64(d.take(8)))); b.block != nil && b.typ.ownVelocity {
				b.cells[s], _ = b.typ.real.Encode(v) // NaN has failed the decoder.
			}
		}
		d.edges(b)
	}
	return !d.failed
}

func (d *decoder) edges(b *body) {
	for h := storage.Handle(d.uvarint()); h != 0 && !d.failed; h = storage.Handle(d.uvarint()) {
		other := d.body(h)
		if !d.require(h < b.handle) || !d.require(findCached(b, other) == nil) {
			return
		}
		t, flags := link(b, other), d.byte()
		t.touching, t.solid = flags&flagTouching != 0, flags&flagSolid != 0
		if flags&flagLoaded != 0 {
			d.singles(t.warmStart[:])
		}
		if flags&flagPatches != 0 {
			t.patches = make([]cachedPatch, d.byte())
			d.require(len(t.patches) <= shape.MaxPatches)
		}
		for i := range t.patches {
			d.singles(t.patches[i].normal[:])
			d.singles(t.patches[i].warmStart[:])
		}
	}
}

func (d *decoder) singles(values []float32) {
	for i := range values {
		values[i] = float32(d.finite(float64(math.Float32frombits(le.Uint32(d.take(4))))))
	}
}
