package graph

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/storage"
)

// A World is what a graph is restored into.
type World struct {
	Roots [2]*heap.Table
	// Claim returns the live table for a saved one that has a name, or nil to leave it out.
	Claim func(name string, cosmetic, empty bool) *heap.Table
	// Follow returns what a handle has become, or 0 to leave it out.
	Follow func(h storage.Handle, cosmeticHolder bool) storage.Handle
	// Renamed has the handles that did not survive, with their entities' new ones, or 0.
	Renamed map[storage.Handle]storage.Handle
}

// A restoration copies nodes, with their sharing, into a world. It refills the table that is already in
// the same place wherever there is one, since a plugin or the top level of a script may be holding it.
type restoration struct {
	World
	language heap.Language
	// plain is set for the graph of a game that had no language.
	plain bool
	// taken holds the live tables that are spoken for.
	taken map[*heap.Table]bool
	// queue holds the nodes whose live forms are still to be filled.
	queue  []filling
	losses []string
	lost   map[string]bool
	err    error
}

// A filling is a node, and how it has been reached.
type filling struct {
	*node
	context
}

type context struct {
	cosmetic bool
	// moving is set within what is kept about an entity that has changed sides. All of it goes along.
	moving bool
	// scripted is set within what the language owns.
	scripted bool
}

// Restore fills a world that has just been loaded, and returns what could not be kept. A Graph
// can be restored once.
func (g *Graph) Restore(w World) (losses []string, err error) {
	r := &restoration{World: w, language: w.Roots[0].Journal().Language(), taken: map[*heap.Table]bool{}, lost: map[string]bool{}}
	r.plain = !slices.ContainsFunc(g.nodes, func(n *node) bool { return n.loaded || n.flags&styleMask != 0 })
	r.locate(g.nodes)
	var moves []func()
	for i, root := range w.Roots {
		for _, named := range root.All() {
			r.taken[named.Table()] = true
		}
		for _, e := range g.nodes[i].entries {
			name, n := e.key.Text(), nodeOf(e.value)
			if live := w.Claim(name, n.cosmetic, n.empty()); live != nil {
				c := context{cosmetic: n.cosmetic, scripted: r.language != nil && r.language.Owns(name)}
				r.pair(filling{n, c}, live)
				moves = append(moves, r.takeRenamed(e.key, filling{n, c})...)
			}
		}
	}
	r.finish()
	for _, move := range moves {
		move()
		r.finish()
	}
	if r.err == nil && r.language != nil {
		losses, r.err = r.language.Check()
		for _, loss := range losses {
			r.lose("%s", loss)
		}
	}
	return r.losses, r.err
}

// takeRenamed removes what is kept about the entities whose handles did not survive, and returns what puts
// it in its new place. A plugin keeps such things by handle, in a table that has one name on both sides.
func (r *restoration) takeRenamed(name heap.Value, f filling) (moves []func()) {
	tables := [2]*heap.Table{r.Roots[0].Get(name).Table(), r.Roots[1].Get(name).Table()}
	if len(r.Renamed) == 0 || tables[0] == nil || tables[1] == nil {
		return nil
	}
	f.entries = slices.DeleteFunc(f.entries, func(e entry) bool {
		now, renamed := r.Renamed[handleOf(e.key)]
		if now != 0 {
			c := context{cosmetic: now.Cosmetic(), moving: true, scripted: f.scripted}
			moves = append(moves, func() { tables[side(c.cosmetic)].Set(heap.Handle(now), r.moved(e.value, c)) })
		}
		return renamed
	})
	return moves
}

// moved is value for what is kept about an entity that has changed sides. That goes along even if
// the simulation holds it too, since cosmetic code must be able to write it.
func (r *restoration) moved(v heap.Value, c context) heap.Value {
	if n := nodeOf(v); n != nil && n.kind == heap.KindTable && !n.loaded && c.cosmetic && n.live[1].IsNil() && n.ofScript {
		r.pair(filling{n, c}, r.table(n, c, nil))
		return n.live[1]
	}
	return r.value(v, c, nil)
}

func (r *restoration) lose(format string, args ...any) {
	const most = 50
	if len(r.losses) == most {
		r.losses = append(r.losses, "there may be more")
	}
	if len(r.losses) > most {
		return
	}
	if loss := fmt.Sprintf(format, args...); !r.lost[loss] {
		r.lost[loss], r.losses = true, append(r.losses, loss)
	}
}

func (r *restoration) journal(c context) *heap.Journal { return r.Roots[side(c.cosmetic)].Journal() }

func (r *restoration) pair(f filling, live *heap.Table) {
	if f.id != 0 && live.Origin() == nil {
		live.SetID(f.id)
	}
	f.ofScript = f.scripted
	f.live[side(f.context.cosmetic)], r.taken[live], r.queue = live.Value(), true, append(r.queue, f)
}

// value returns the live form of a saved value, given the table that is in its place. It is nil if the value is lost.
func (r *restoration) value(v heap.Value, holder context, occupant *heap.Table) heap.Value {
	n, o := nodeOf(v), objectOf(v)
	switch {
	case n != nil:
		live := r.object(n, holder, occupant)
		if t := live.Table(); t != nil && v.Is(heap.KindView) {
			if !holder.scripted {
				return r.unscripted()
			}
			return t.View()
		}
		return live
	case o != nil && o.kind == heap.KindObject && !holder.scripted:
		return r.unscripted()
	case o != nil && o.kind == heap.KindObject:
		h := r.Follow(o.handle, holder.cosmetic)
		live := r.language.Object(o.kind, o.class, h)
		if live.IsNil() {
			r.lose("%.200s is gone, and a script holds it", o.class)
		}
		return live
	case o == nil && !v.IsHandle():
		return v
	}
	switch h := r.Follow(handleOf(v), holder.cosmetic); {
	case h == 0:
		return heap.Value{}
	case o != nil && holder.scripted:
		return r.language.Object(o.kind, o.class, h)
	default:
		return heap.Handle(h)
	}
}

// unscripted is for what only a script can hold, in state that is not one's.
func (r *restoration) unscripted() heap.Value {
	if r.language != nil {
		r.err = errors.New("a plugin's state has what only a script's can")
	}
	r.lose("the state has functions or objects, and no mod has api = 2")
	return heap.Value{}
}

func (r *restoration) object(n *node, holder context, occupant *heap.Table) heap.Value {
	c := holder
	if !c.moving {
		c.cosmetic = n.cosmetic
	}
	style := heap.Style(n.flags & styleMask)
	switch {
	case !c.scripted && (n.loaded || n.kind != heap.KindTable || r.language != nil && style != heap.Unordered):
		return r.unscripted()
	case n.kind == heap.KindTable && !n.loaded && n.ofScript != c.scripted && (!n.live[0].IsNil() || !n.live[1].IsNil()):
		r.err = errors.New("a script and a plugin share a table")
		return heap.Value{}
	case n.loaded:
		if n.live[0].IsNil() {
			r.loseLoaded(n)
		}
		return n.live[0]
	case !n.live[side(c.cosmetic)].IsNil():
		return n.live[side(c.cosmetic)]
	case c.moving && c.scripted && !n.live[0].IsNil(): // Cosmetic state may refer to what the simulation still has.
		return n.live[0]
	case n.reported:
		return heap.Value{}
	case n.kind == heap.KindTable:
		r.pair(filling{n, c}, r.table(n, c, occupant))
		return n.live[side(c.cosmetic)]
	}
	live := new(heap.Cell).Ref()
	if n.kind == heap.KindFunction {
		live = r.function(n)
		if live.IsNil() {
			n.reported = true
			return live
		}
	}
	r.journal(c).Restore(live, n.id, "")
	n.live[side(c.cosmetic)], r.queue = live, append(r.queue, filling{n, c})
	return live
}

// whyFrozen is for the one kind of table that state can have frozen, and that loading did not make.
const whyFrozen = "a mod with api = 1 has copied the table into its state"

func (r *restoration) table(n *node, c context, occupant *heap.Table) *heap.Table {
	j, style := r.journal(c), heap.Style(n.flags&styleMask)
	if n.flags&flagFrozen != 0 && c.scripted {
		t := j.NewTable(0)
		j.Restore(t.Value(), n.id, whyFrozen)
		return t
	}
	// A graph that could name what loading made would have, if this were that.
	if occupant != nil && !r.taken[occupant] && occupant.Journal() == j && (occupant.Origin() == nil || r.plain) {
		return occupant
	}
	if r.plain {
		style = heap.Ordered
	}
	t := j.NewTable(0)
	if c.scripted && style != heap.Unordered {
		t.Restyle(style)
	}
	return t
}

func (r *restoration) function(n *node) heap.Value {
	fn := r.language.NewFunction(n.name, n.hint)
	if fn.IsNil() {
		r.lose("function %.200s is gone, and a script holds it", n.name)
		return fn
	}
	for i, capture := range r.language.Symbol(fn).Captures {
		if _, saved := n.variable(capture.Name); !saved && !capture.Bound {
			r.lose("function %.200s now uses the variable %.80s, which a closure of it that a script holds does not have", n.name, capture.Name)
			return heap.Value{}
		}
		if !capture.Bound {
			fn.Function().Cells[i] = new(heap.Cell)
		}
	}
	return fn
}

func (n *node) variable(name string) (heap.Value, bool) {
	for _, e := range n.entries {
		if e.key.Text() == name {
			return e.value, true
		}
	}
	return heap.Value{}, false
}
