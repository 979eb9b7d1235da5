package scene

import (
	"math"

	"github.com/tnxrun/tnx/storage"
)

// blocks is the cells of one chunk that are drawn. Each group is nil if the type lacks it.
type blocks struct {
	*layout
	fixed           bool
	position, scale [3][]uint32
	rotation, color [4][]uint32
	mesh            [5][]uint32
}

func (in *blocks) bind(l *layout, chunk *storage.Snapshot) {
	bind := func(to [][]uint32, rows []*storage.Row) {
		for i, row := range rows {
			to[i] = chunk.Read(row)
		}
	}
	in.layout, in.fixed = l, l.position[0].Kind() == storage.KindFixed
	bind(in.position[:], l.position)
	bind(in.rotation[:], l.rotation)
	bind(in.scale[:], l.scale)
	bind(in.color[:], l.color)
	bind(in.mesh[:], l.mesh)
}

// bindVariant leaves out the optional components that an entity lacks, and reports whether it is still drawn.
func (in *blocks) bindVariant(chunk *storage.Snapshot, lane int) bool {
	l := in.variant(func(presence *storage.Row) bool { return chunk.Read(presence)[lane] != 0 })
	if l.drawn() && l != in.layout {
		*in = blocks{}
		in.bind(l, chunk)
	}
	return l.drawn()
}

func (in *blocks) simfloat(cell uint32) float32 {
	if in.fixed {
		return float32(storage.Fixed32(cell).Float64())
	}
	return math.Float32frombits(cell)
}

func (in *blocks) sheet(lane int) Sheet {
	if in.mesh[0] == nil {
		return wholeTexture
	}
	return newSheet(int32(in.mesh[3][lane]), int32(in.mesh[4][lane]))
}

func (in *blocks) materialKey(lane int) materialKey {
	key := materialKey{layout: in.layout, sheet: in.sheet(lane), translucent: in.color[3] != nil && packChannel(in.color[3][lane]) < math.MaxUint8}
	if in.mesh[0] != nil {
		key.mesh, key.texture = storage.Name(in.mesh[0][lane]), storage.Name(in.mesh[1][lane])
	}
	return key
}

// assign stores a value, and reports whether it is a change.
func assign[T comparable](to *T, v T) bool {
	changed := *to != v
	*to = v
	return changed
}

// readPosition reads an instance's position, and returns the square of how far it has moved, which is 0 only if it has not.
func (in *blocks) readPosition(to *Instance, lane int) float64 {
	p, at := &in.position, &to.Position
	x, y, z := in.simfloat(p[0][lane]), in.simfloat(p[1][lane]), in.simfloat(p[2][lane])
	dx, dy, dz := float64(x-at[0]), float64(y-at[1]), float64(z-at[2])
	at[0], at[1], at[2] = x, y, z
	return dx*dx + dy*dy + dz*dz
}

// readRotation reads an instance's rotation, and reports whether that changed.
func (in *blocks) readRotation(to *Instance, lane int) bool {
	q := &in.rotation
	if q[0] == nil {
		return assign(&to.Rotation, noRotation)
	}
	return assign(&to.Rotation, packRotation(in.simfloat(q[0][lane]), in.simfloat(q[1][lane]), in.simfloat(q[2][lane]), in.simfloat(q[3][lane])))
}

// readStyle is readRotation for the scale, the colour and the frame.
func (in *blocks) readStyle(to *Instance, lane int) bool {
	scale, color, frame := Float3{1, 1, 1}, Bytes4(math.MaxUint32), uint32(0)
	for axis := 0; axis < len(scale) && in.scale[0] != nil; axis++ {
		scale[axis] = math.Float32frombits(in.scale[axis][lane])
	}
	if c := &in.color; c[0] != nil {
		color = packBytes(packChannel(c[0][lane]), packChannel(c[1][lane]), packChannel(c[2][lane]), packChannel(c[3][lane]))
	}
	if frames := in.mesh[2]; frames != nil {
		frame = in.sheet(lane).wrap(int32(frames[lane]))
	}
	scaled, painted, animated := assign(&to.Scale, scale), assign(&to.Color, color), assign(&to.Frame, frame)
	return scaled || painted || animated
}

// editions remembers the edition of some rows, to tell whether they have been written since. Most entities that are dirty have only
// moved, and their other blocks then need not be fetched from memory.
type editions []uint64

func (e *editions) changed(chunk *storage.Snapshot, groups ...[]*storage.Row) (changed bool) {
	at := 0
	for _, rows := range groups {
		for _, row := range rows {
			if at == len(*e) {
				*e = append(*e, 0)
			}
			changed, at = assign(&(*e)[at], chunk.Edition(row)) || changed, at+1
		}
	}
	return changed
}
