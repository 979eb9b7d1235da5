package physics

import (
	"encoding/binary"
	"math"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// The flags of a body and of a bond. Saves hold them, and docs/formats.md has the layout.
const (
	flagAwake, flagVelocity             = 1, 2
	flagTouching, flagSolid, flagLoaded = 1, 2, 4
	pageVersion                         = 1
)

var le = binary.LittleEndian

func flag(bit byte, set bool) byte {
	if set {
		return bit
	}
	return 0
}

// remember writes the pages that have changed to the state.
func (w *world) remember() {
	for _, p := range w.unsaved {
		data := w.buffer[:0]
		data = append(data, pageVersion)
		for _, b := range &p.bodies {
			if b != nil {
				data = b.appendMemory(data)
			}
		}
		value := state.String(string(data))
		if len(data) == 1 {
			value = state.Value{}
			delete(w.pages, p.number)
		}
		w.memory.Set(state.Number(float64(p.number)), value)
		w.buffer, p.unsaved = data, false
	}
	w.unsaved = w.unsaved[:0]
}

func (b *body) appendMemory(data []byte) []byte {
	moving := b.kind.hidden && [slotShape - slotVelocity]uint32(b.cells[slotVelocity:]) != [slotShape - slotVelocity]uint32{}
	data = append(binary.AppendUvarint(data, uint64(b.handle)), flag(flagAwake, b.awake)|flag(flagVelocity, moving))
	if b.awake {
		data = binary.AppendUvarint(data, uint64(b.still))
	} else {
		data = le.AppendUint64(data, b.fingerprint)
	}
	for s := slotVelocity; s < slotShape && moving; s++ {
		data = le.AppendUint64(data, math.Float64bits(b.real(s)))
	}
	for _, t := range b.ties {
		if t.handle > b.handle {
			break
		}
		loaded := t.load[0] != 0
		data = append(binary.AppendUvarint(data, uint64(t.handle)), flag(flagTouching, t.touching)|flag(flagSolid, t.solid)|flag(flagLoaded, loaded))
		for i := 0; i < len(t.load) && loaded; i++ {
			data = le.AppendUint32(data, math.Float32bits(t.load[i]))
		}
	}
	return append(data, 0)
}

// recall decodes the state, if the memory may not match it.
func (w *world) recall() error {
	if w.recalled {
		return nil
	}
	w.gather()
	w.pages, w.unsaved, w.awake, w.gone = map[int]*page{}, nil, nil, nil
	for b := range w.eachBody {
		b.memory, b.island = memory{ties: b.ties[:0]}, 0
		if b.kind.hidden {
			clear(b.cells[slotVelocity:slotShape])
		}
		b.rest() // A step that failed may have launched it.
		w.queue(b)
	}
	for _, value := range w.memory.All() {
		d := decoder{world: w, rest: []byte(value.Text())}
		d.require(d.byte() == pageVersion)
		if !d.page() {
			return diag.Errorf(diag.Pos{}, "the saved state of physics is corrupted, or is from a later release")
		}
	}
	w.recalled, w.disordered = true, true
	return nil
}

// A decoder reads a page, which may be damaged.
type decoder struct {
	*world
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
	b := d.remembered(h)
	if b != nil || !d.require(h.Valid() && !h.Cosmetic()) {
		return b
	}
	if number, place := seat(h); !d.require(d.pages[number] == nil || d.pages[number].bodies[place] == nil) {
		return nil
	}
	b = d.bodyOf(h)
	if b == nil {
		b = &body{handle: h, proxy: &proxy{}}
		if destroyed, ok := d.app.Store().Lookup(h); ok {
			b.rank = rankOf(destroyed)
		}
		d.gone = append(d.gone, b)
	}
	d.enrol(b)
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
			b.still, d.awake = int32(min(d.uvarint(), math.MaxInt32-1)), append(d.awake, b)
		} else {
			b.fingerprint = le.Uint64(d.take(8))
		}
		for s := slotVelocity; s < slotShape && flags&flagVelocity != 0; s++ {
			if v := d.finite(math.Float64frombits(le.Uint64(d.take(8)))); b.block != nil && b.kind.hidden {
				b.cells[s], _ = b.kind.real.Encode(v) // NaN has failed the decoder.
			}
		}
		d.ties(b)
	}
	return !d.failed
}

func (d *decoder) ties(b *body) {
	for h := storage.Handle(d.uvarint()); h != 0 && !d.failed; h = storage.Handle(d.uvarint()) {
		other := d.body(h)
		if !d.require(h < b.handle) || !d.require(bondOf(b, other) == nil) {
			return
		}
		t, flags := join(b, other), d.byte()
		t.touching, t.solid = flags&flagTouching != 0, flags&flagSolid != 0
		for i := 0; i < len(t.load) && flags&flagLoaded != 0; i++ {
			t.load[i] = float32(d.finite(float64(math.Float32frombits(le.Uint32(d.take(4))))))
		}
	}
}
