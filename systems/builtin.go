package systems

import (
	"slices"

	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/internal/kernel"
	"github.com/tnxrun/tnx/systems/portable"
)

// blocks is the arguments of a fused kernel on one chunk.
type blocks struct {
	dst, src [4][]uint32
	in       [3][]uint32
	// live may be in room, if the builtin has a filter.
	live, room storage.Bitplane
	fixed      bool
	// rewriter sets dst and src.
	rewriter storage.Rewriter
}

func (b *blocks) three() (dst, src *[3][]uint32) {
	return (*[3][]uint32)(b.dst[:]), (*[3][]uint32)(b.src[:])
}

// carryEmptyWords copies the cells that a kernel passes over, for entities that tick and are not live.
func (b *blocks) carryEmptyWords(rows int) {
	const lanes = 64
	for w, word := range b.live {
		for i := 0; i < rows && word == 0; i++ {
			end := min((w+1)*lanes, len(b.dst[i]))
			copy(b.dst[i][w*lanes:end], b.src[i][w*lanes:])
		}
	}
}

// A Builtin is a fused kernel bound to the rows of one entity type. Its rows are
// Temporal or Volatile, and all float32 or all Fixed32. Results saturate, so it
// cannot fail.
type Builtin struct {
	writes, reads []*storage.Row
	cost          int
	kernel        func(kernel.Set, *blocks)

	filter  storage.Filter
	kernels kernel.Set
	scratch []*blocks // by worker
}

// Gravity adds acceleration × dt to the velocity. It leaves alone the blocks of
// an axis with no acceleration.
func Gravity(velocity [3]*storage.Row, acceleration [3]float64, dt float64) *Builtin {
	b := &Builtin{cost: 4}
	var steps []float64
	for axis, a := range acceleration {
		if a != 0 {
			b.writes, steps = append(b.writes, velocity[axis]), append(steps, a*dt)
		}
	}
	b.kernel = func(k kernel.Set, f *blocks) {
		for i, step := range steps {
			k.Accelerate(f.fixed, f.dst[i], f.src[i], step, f.live)
		}
	}
	return b
}

// Integrate adds velocity × dt to the position.
func Integrate(position, velocity [3]*storage.Row, dt float64) *Builtin {
	return &Builtin{writes: position[:], reads: velocity[:], cost: 12, kernel: func(k kernel.Set, f *blocks) {
		dst, src := f.three()
		k.Integrate(f.fixed, dst, src, &f.in, dt, f.live)
	}}
}

// Spin turns the quaternion x, y, z, w by a world-space angular velocity, in
// radians per second.
func Spin(rotation [4]*storage.Row, angular [3]*storage.Row, dt float64) *Builtin {
	return &Builtin{writes: rotation[:], reads: angular[:], cost: 50, kernel: func(k kernel.Set, f *blocks) {
		k.Spin(f.fixed, &f.dst, &f.src, &f.in, dt, f.live)
	}}
}

// Smooth eases a visual position towards the true one. The gap shrinks by a factor
// of e every 1/rate seconds, whatever the tick rate.
func Smooth(visual, position [3]*storage.Row, rate, dt float64) *Builtin {
	alpha := 1 - portable.Exp(-rate*dt)
	return &Builtin{writes: visual[:], reads: position[:], cost: 20, kernel: func(k kernel.Set, f *blocks) {
		dst, src := f.three()
		k.Smooth(f.fixed, dst, src, &f.in, alpha, f.live)
	}}
}

// Filter passes the entities that have every optional component that the system uses.
func (b *Builtin) Filter() storage.Filter {
	return storage.Requiring(slices.Concat(b.writes, b.reads)...)
}

// Run applies the system to the ticking entities that pass its Filter, in some chunks of its type.
func (b *Builtin) Run(x *Executor, chunks []*storage.Chunk) {
	if len(b.writes) == 0 {
		return
	}
	b.kernels = x.kernels
	for len(b.scratch) < x.workers {
		b.filter = b.Filter()
		f := &blocks{fixed: b.writes[0].Kind() == storage.KindFixed}
		for i, row := range b.writes {
			f.rewriter.Add(row, &f.src[i], &f.dst[i])
		}
		b.scratch = append(b.scratch, f)
	}
	x.Run(chunks, b.cost, (*builtinJob)(b))
}

// builtinJob keeps the executor's callback out of Builtin's methods.
type builtinJob Builtin

func (b *builtinJob) Sweep(worker, _ int, c *storage.Chunk) {
	f := b.scratch[worker]
	f.live = b.filter.Ticking(c, &f.room)
	f.rewriter.Begin(c)
	for i, row := range b.reads {
		f.in[i] = c.Read(row)
	}
	b.kernel(b.kernels, f)
	if b.filter != nil {
		f.carryEmptyWords(len(b.writes))
	}
	f.rewriter.Commit()
	c.MarkDirty(f.live)
}
