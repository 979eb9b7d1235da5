package main

import (
	"errors"
	"unsafe"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

// pluginComparisons sets each way to write position += velocity × dt in Go against raw slices.
func pluginComparisons(w workshop) []comparison {
	raw := w.goSystem("raw slices", rawSlices)
	fixed := w.goSystem("Loop of float32, Fixed32", typedLoop[float32], "numeric=fixed")
	fixed.tolerance = fixedTolerance
	return []comparison{
		{"plugin/loop", w.goSystem("Loop of float32", typedLoop[float32]), raw, timesAsLong},
		{"plugin/loop-float64", w.goSystem("Loop of float64", typedLoop[float64]), raw, timesAsLong},
		{"plugin/loop-fixed", fixed, raw, timesAsLong},
		{"plugin/component", w.goSystem("Component", wholeComponents), raw, timesAsLong},
		{"plugin/scalar", w.goSystem("Scalar", scalarWidth), raw, timesAsLong},
		{"plugin/wide", w.goSystem("Wide", wideWidth[float64](0xff)), raw, timesAsLong},
		{"plugin/wide-mask", w.goSystem("WideMask", wideWidth[float64](0x0f, 0xf0)), raw, timesAsLong},
		{"plugin/wide-float32", w.goSystem("Wide, float32", wideWidth[float32](0xff)), raw, timesAsLong},
	}
}

// A mover is a plugin with one system, which it makes once the mods have loaded.
type mover func(*framework.App) (system func() error, err error)

func (mover) Name() string { return "mover" }

func (m mover) Build(r *framework.Registry) error {
	r.OnLoad(func(app *framework.App) error {
		system, err := m(app)
		r.System(framework.System{Name: "move", Phase: framework.Update, Run: func(*framework.App) error { return system() }})
		return err
	})
	return nil
}

func (w workshop) goSystem(name string, m mover, set ...string) *contestant {
	c := w.tnx("Go, "+name, "bench_go", swarmSize, moveRule)
	c.start = func() (simulation, error) {
		options := w.options(nil, "bench_go", set...)
		options.Plugins = []framework.Plugin{m}
		app, err := framework.New(options)
		if err != nil {
			return nil, err
		}
		return world{app}, app.Start()
	}
	return c
}

func rawSlices(app *framework.App) (func() error, error) {
	types := app.Store().Types()
	t, dt := types[len(types)-1], float32(app.Delta())
	pos, vel := app.Position(app.Definition(t)), app.Velocity(app.Definition(t))
	floats := func(cells []uint32) []float32 { return unsafe.Slice((*float32)(unsafe.Pointer(&cells[0])), len(cells)) }
	return func() error {
		for c := range t.Chunks() {
			moveRaw(floats(c.Write(pos[0])), floats(c.Write(pos[1])), floats(c.Write(pos[2])),
				floats(c.Read(vel[0])), floats(c.Read(vel[1])), floats(c.Read(vel[2])), dt)
			c.MarkDirty(c.Ticking())
		}
		return nil
	}, nil
}

func moveRaw(x, y, z, vx, vy, vz []float32, dt float32) {
	for i := range x {
		x[i], y[i], z[i] = x[i]+float32(vx[i]*dt), y[i]+float32(vy[i]*dt), z[i]+float32(vz[i]*dt)
	}
}

type moving[T float32 | float64] struct {
	PosX, PosY, PosZ []T                   `tnx:"Transform"`
	VelX, VelY, VelZ framework.ReadOnly[T] `tnx:"Velocity"`
	Delta            float64
}

func (m *moving[T]) Run() {
	x, y, z, vx, vy, vz, dt := m.PosX, m.PosY, m.PosZ, m.VelX, m.VelY, m.VelZ, T(m.Delta)
	for i := range x {
		x[i], y[i], z[i] = x[i]+T(vx.At(i)*dt), y[i]+T(vy.At(i)*dt), z[i]+T(vz.At(i)*dt) //nolint:unconvert // It forbids a fused multiply-add.
	}
}

func typedLoop[T float32 | float64](app *framework.App) (func() error, error) {
	loop, err := framework.BindLoop[moving[T]](app)
	return func() error { return loop.Run(moving[T]{Delta: app.Delta()}) }, err
}

func wholeComponents(app *framework.App) (func() error, error) {
	pos, posErr := framework.BindComponent[struct{ PosX, PosY, PosZ float64 }](app, "Transform")
	vel, velErr := framework.BindComponent[struct{ VelX, VelY, VelZ float64 }](app, "Velocity")
	dt := app.Delta()
	return func() error {
		for e, p := range pos.All() {
			v := vel.Get(e)
			p.PosX, p.PosY, p.PosZ = p.PosX+float64(v.VelX*dt), p.PosY+float64(v.VelY*dt), p.PosZ+float64(v.VelZ*dt)
			if err := pos.Set(e, p); err != nil {
				return err
			}
		}
		return nil
	}, errors.Join(posErr, velErr)
}

type axis[T storage.Value] struct{ pos, vel storage.Field[T] }

func bindAxes[T storage.Value](app *framework.App) (axes []axis[T], err error) {
	for _, name := range []string{"X", "Y", "Z"} {
		pos, posErr := framework.Bind[T](app, "Transform", "Pos"+name)
		vel, velErr := framework.Bind[T](app, "Velocity", "Vel"+name)
		axes, err = append(axes, axis[T]{pos, vel}), errors.Join(err, posErr, velErr)
	}
	return axes, err
}

func scalarWidth(app *framework.App) (func() error, error) {
	axes, err := bindAxes[float64](app)
	return func() error {
		dt := app.Delta()
		for e := range app.Query(nil, nil).Entities() {
			for i := range axes {
				a := &axes[i]
				if err := a.pos.Set(e, a.pos.Get(e)+float64(a.vel.Get(e)*dt)); err != nil {
					return err
				}
			}
		}
		return nil
	}, err
}

// wideWidth stores once under each mask, as the branches of a condition would.
func wideWidth[T float32 | float64](masks ...uint8) mover {
	return func(app *framework.App) (func() error, error) {
		axes, err := bindAxes[T](app)
		return func() error {
			dt := T(app.Delta())
			for b := range app.Query(nil, nil).Batches() {
				for i := range axes {
					a := &axes[i]
					pos, vel := a.pos.Load(b), a.vel.Load(b)
					for lane := range pos {
						pos[lane] += T(vel[lane] * dt) //nolint:unconvert // It forbids a fused multiply-add.
					}
					for _, mask := range masks {
						if err := a.pos.Store(b.Where(mask), pos); err != nil {
							return err
						}
					}
				}
			}
			return nil
		}, err
	}
}
