package render

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

// A jump is one teleport of an entity of the simulation. That an entity has jumped is not simulation state: it
// only tells the scene not to draw the way between two frames. So a rollback must not tell it again of a jump that
// is redone, and must tell it of one that is undone, since the entity then jumps back.
type jump struct {
	tick   storage.Tick
	entity storage.Handle
}

// jumps has those of the ticks that can be redone.
type jumps struct {
	// done is in order of ticks. undone counts those that a rollback has taken back, until they are redone.
	done   []jump
	undone map[jump]int
}

// Teleport puts an entity at a position. It and its descendants are shown there at once: they are not
// drawn on the way, and a VisualTransform does not ease after them. To the simulation it is a write of the position.
func (p *Plugin) Teleport(e storage.Entity, to geom.Vec) error {
	rows := placeRows(p.app, e)
	if rows == nil {
		return errors.New("it has no position")
	}
	target := [3]float64{to.X, to.Y, to.Z}
	for axis, row := range rows {
		if err := row.Check(target[axis]); err != nil {
			return fmt.Errorf("%s: %w", row, err)
		}
	}
	var moved [3]float64
	for axis, row := range rows {
		moved[axis] = target[axis] - e.Get(row)
		if err := e.Init(row, target[axis]); err != nil {
			return fmt.Errorf("%s: %w", row, err)
		}
	}
	if j := (jump{p.app.Store().Tick(), e.Handle()}); e.Type().Cosmetic() || !p.jumps.add(j) {
		p.cut(e.Handle())
		p.snapVisuals(e, moved)
	}
	return nil
}

// snapVisuals puts an entity's visual position on its true one. Its descendants in the simulation have
// yet to follow it, so theirs go as far as it has.
func (p *Plugin) snapVisuals(e storage.Entity, moved [3]float64) {
	place := placeRows(p.app, e)
	for axis, row := range visualRows(p.app, e) {
		_ = e.Set(row, e.Get(place[axis])) // One real field's value suits another.
	}
	for _, child := range p.descendants(e, false) {
		for axis, row := range visualRows(p.app, child) {
			_ = child.Set(row, child.Get(row)+moved[axis]) // One that is out of range stays, and eases.
		}
	}
}

// descendants lists those in the simulation, and the cosmetic ones too if asked. It does not go round a cycle.
func (p *Plugin) descendants(root storage.Entity, cosmetic bool) []storage.Entity {
	family := []storage.Entity{root}
	for i := 0; i < len(family); i++ {
		children := p.app.Children(family[i], false)
		if cosmetic {
			children = append(children, p.app.Children(family[i], true)...)
		}
		family = append(family, slices.DeleteFunc(children, func(e storage.Entity) bool { return e.Handle() == root.Handle() })...)
	}
	return family[1:]
}

// cut notes an entity for cutJumps.
func (p *Plugin) cut(entity storage.Handle) {
	p.rig.follower.jumped(entity)
	if p.Watched {
		p.jumped = append(p.jumped, entity)
	}
}

// cutJumps tells the scene of all that has jumped since its last frame. It runs after each tick, before the scene posts that.
func (p *Plugin) cutJumps(app *framework.App) error {
	oldest, _ := app.Window()
	for len(p.jumps.done) > 0 && p.jumps.done[0].tick <= oldest {
		p.jumps.done = p.jumps.done[1:]
	}
	if app.Redoing() {
		return nil
	}
	for j := range p.jumps.undone {
		p.cut(j.entity)
	}
	for _, h := range p.jumped {
		if e, ok := app.Store().Lookup(h); ok {
			for _, member := range append(p.descendants(e, true), e) {
				p.scene.Cut(member.Handle())
			}
		}
	}
	p.jumped, p.jumps.undone = p.jumped[:0], nil
	return nil
}

// add notes a jump, and reports whether it is one that has been shown and is being redone.
func (js *jumps) add(j jump) (redone bool) {
	js.done, redone = append(js.done, j), js.undone[j] > 0
	if js.undone[j] > 1 {
		js.undone[j]--
	} else {
		delete(js.undone, j)
	}
	return redone
}

// rewind undoes those of a tick and later.
func (js *jumps) rewind(tick storage.Tick) {
	for n := len(js.done); n > 0 && js.done[n-1].tick >= tick; n-- {
		if js.undone == nil {
			js.undone = map[jump]int{}
		}
		js.undone[js.done[n-1]]++
		js.done = js.done[:n-1]
	}
}

func (p *Plugin) teleportFunction() framework.Function {
	return framework.Function{
		Name: "teleport", Run: p.teleport, Cost: hudCost, Doc: "Puts an entity at a position, and shows it there at once, with its children. Z stays as it is if it is left out.",
		Params: []framework.Param{{Name: "entity", Type: "tnx.Entity"}, {Name: "x", Type: "number"}, {Name: "y", Type: "number"}, {Name: "z", Type: "number", Optional: true}},
	}
}

func (p *Plugin) teleport(c framework.Call) (state.Value, error) {
	o := args.ReadOptions(state.Value{}, "tnx.teleport(self, 4, -2)")
	e, found := p.app.Store().Lookup(c.Arg(0).Entity())
	switch {
	case c.Arg(0).Kind() != state.KindEntity:
		o.Fail("the first argument must be an entity, not %s", args.Describe(c.Arg(0)))
	case !found || !e.Alive():
		o.Report(diag.Errorf(diag.Pos{}, "the entity has been destroyed").WithHint("test it with e:alive()"))
	case c.ReadOnly:
		o.Report(diag.Errorf(diag.Pos{}, "an entity cannot be teleported from draw").WithHint("do it in update"))
	case c.Cosmetic && !e.Type().Cosmetic():
		o.Report(diag.Errorf(diag.Pos{}, "cosmetic code cannot teleport %s, which is part of the simulation", p.app.Definition(e.Type()).Name).
			WithHint("do it in a hook of the simulation; a client script asks with tnx.send"))
	case placeRows(p.app, e) == nil:
		o.Report(diag.Errorf(diag.Pos{}, "%s has no position", p.app.Definition(e.Type()).Name).WithHint(`add "CTransform" to its components`))
	}
	to := geom.Vec{X: o.Finite("x", c.Arg(1)), Y: o.Finite("y", c.Arg(2))}
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	to.Z = e.Get(placeRows(p.app, e)[2])
	if z := c.Arg(3); z.Kind() != state.KindNil {
		to.Z = o.Finite("z", z)
	}
	if o.Err() != nil {
		return state.Value{}, o.Err()
	}
	c.Charge(hudCost * len(p.descendants(e, false)))
	return state.Value{}, p.Teleport(e, to)
}
