package slots

import (
	"errors"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
)

const (
	// maxLabel leaves room for all that a player can type in a usual field, in any script.
	maxLabel = 1000
	// maxWaiting is enough to delete every slot in one update, and maxSaves bounds how long its tick can take.
	maxWaiting, maxSaves = 2 * maxSlots, 4
	// listCost is for what a listing may read.
	listCost = 1000
)

const (
	slotType   = "{ name: string, label: string, time: integer, date: string, tick: integer, played: number, damaged: boolean }"
	resultType = `{ action: "save"|"load"|"delete", name: string, ok: boolean, error?: string, loss: boolean }`
)

var nameParam = framework.Param{Name: "name", Type: "string"}

func (p *Plugin) functions() []framework.Function {
	return []framework.Function{
		p.saver("slots.save"), p.loader("slots.load"), p.lister("slots.list"),
		{
			Name: "slots.delete", Doc: "Deletes a slot when this tick ends.", Params: []framework.Param{nameParam},
			Run: func(c framework.Call) (state.Value, error) { return state.Value{}, p.ask(c, request{action: deleting}) },
		}, {
			Name: "slots.results", Doc: "Returns how the requests since the last update have gone, in order.", Returns: resultType + "[]", Run: p.results,
		},
		p.permission("slots.can_save", saving, "Reports whether this peer can save, which one that has joined a session cannot."),
		p.permission("slots.can_load", loading, "Reports whether this run can load a slot, which a session and a replay cannot."),
	}
}

// Driver returns the functions with which a mod's test uses the slots: save_slot, load_slot and slots.
func (p *Plugin) Driver() []framework.Function {
	return []framework.Function{p.saver("save_slot"), p.loader("load_slot"), p.lister("slots")}
}

func (p *Plugin) saver(name string) framework.Function {
	return framework.Function{
		Name: name, Doc: "Saves the world in a slot when the tick ends.", Params: []framework.Param{nameParam, {Name: "label", Type: "string", Optional: true}},
		Run: func(c framework.Call) (state.Value, error) {
			label := c.Arg(1)
			switch {
			case label.Kind() != state.KindNil && label.Kind() != state.KindString:
				return state.Value{}, refuse(`for example: tnx.slots.save("quick", "Level " .. level)`, "the label must be a string, not %s", args.Describe(label))
			case len(label.Text()) > maxLabel:
				return state.Value{}, refuse("shorten it: the save has the world's state already", "the label must be at most %d bytes, and is %d", maxLabel, len(label.Text()))
			}
			return state.Value{}, p.ask(c, request{action: saving, label: label.Text()})
		},
	}
}

func (p *Plugin) loader(name string) framework.Function {
	return framework.Function{
		Name: name, Doc: "Replaces the world with that of a slot when the tick ends.",
		Params: []framework.Param{nameParam, {Name: "options", Type: "{ accept_loss?: boolean }", Optional: true}},
		Run: func(c framework.Call) (state.Value, error) {
			o := args.ReadOptions(c.Arg(1), `tnx.slots.load("quick", { accept_loss = true })`, "accept_loss")
			asked := request{action: loading, acceptLoss: o.Bool("accept_loss", false)}
			if err := o.Err(); err != nil {
				return state.Value{}, err
			}
			return state.Value{}, p.ask(c, asked)
		},
	}
}

// ask queues a request for the slot that a call names.
func (p *Plugin) ask(c framework.Call, asked request) error {
	asked.name = c.Arg(0).Text()
	saves := 0
	for _, earlier := range p.waiting {
		if earlier.action != deleting {
			saves++
		}
	}
	switch {
	case c.ReadOnly:
		return refuse("ask in the client script's update", "draw cannot %s a slot", asked.action)
	case !validName.MatchString(asked.name):
		return refuse(`write "quick" or "slot" .. n, and put what the player reads in the label`,
			"a slot's name must be a string of 1 to 32 of a-z, 0-9, _ and -, not %s", args.Describe(c.Arg(0)))
	case len(p.waiting) == maxWaiting || asked.action != deleting && saves == maxSaves:
		return refuse("ask once, when the player chooses to", "one tick can save or load at most %d slots, and make %d requests in all", maxSaves, maxWaiting)
	}
	p.waiting = append(p.waiting, asked)
	return nil
}

func (p *Plugin) lister(name string) framework.Function {
	return framework.Function{
		Name: name, Doc: "Returns the slots, the newest first.", Returns: slotType + "[]", Cost: listCost,
		Run: func(c framework.Call) (state.Value, error) {
			list := c.Scratch.NewTable()
			for i, s := range p.Store.list() {
				var seconds int64
				var date string
				if !s.Time.IsZero() {
					seconds, date = s.Time.Unix(), s.Time.Local().Format("2006-01-02 15:04")
				}
				list.Set(state.Number(float64(i+1)), record(c.Scratch, []field{
					{"name", state.String(s.name)}, {"label", state.String(s.Label)}, {"time", state.Number(float64(seconds))}, {"date", state.String(date)},
					{"tick", state.Number(float64(s.Tick))}, {"played", state.Number(s.Played)}, {"damaged", state.Bool(s.damaged)},
				}))
			}
			return list.Value(), nil
		},
	}
}

func (p *Plugin) results(c framework.Call) (state.Value, error) {
	list := c.Scratch.NewTable()
	for i, r := range p.shown {
		var why state.Value
		if r.err != nil {
			why = state.String(describe(r.err))
		}
		list.Set(state.Number(float64(i+1)), record(c.Scratch, []field{
			{"action", state.String(string(r.action))}, {"name", state.String(r.name)}, {"ok", state.Bool(r.err == nil)},
			{"error", why}, {"loss", state.Bool(r.err != nil && errors.Is(cause(r.err), framework.ErrLoss))},
		}))
	}
	return list.Value(), nil
}

func (p *Plugin) permission(name string, a action, doc string) framework.Function {
	return framework.Function{Name: name, Doc: doc, Returns: "boolean", Run: func(c framework.Call) (state.Value, error) {
		return state.Bool(p.refusal(c.App, a) == nil), nil
	}}
}

type field struct {
	key   string
	value state.Value
}

func record(j *state.Journal, fields []field) state.Value {
	t := j.NewTable()
	for _, f := range fields {
		t.Set(state.String(f.key), f.value)
	}
	return t.Value()
}

func refuse(hint, format string, values ...any) error {
	return diag.Errorf(diag.Pos{}, format, values...).WithHint(hint)
}
