package input

import (
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
)

const (
	directionType = `"negative"|"positive"|"both"`
	deviceType    = `"keys"|"mouse"|"gamepad"`
	bindingType   = "{ action: string, label: string, direction?: " + directionType + ", keys: string[], mouse: string[], gamepad: string[] }"
	// actionCost is what going through one action takes from a script's budget.
	actionCost = 200
)

// A scriptCapture is a capture as client scripts see it. It changes only between their updates.
type scriptCapture struct {
	waiting bool
	caught  Button
}

func (p *Plugin) rebindFunctions() []framework.Function {
	action, anyAction := p.actionParam(), p.actionParam()
	anyAction.Optional = true
	return []framework.Function{{
		Name: "input.bindings", Doc: "Returns what an action is bound to, or every binding that the player may change.",
		Params: []framework.Param{anyAction}, Returns: bindingType + "[]", Run: p.charged(p.listBindings),
	}, {
		Name: "input.bind", Doc: "Replaces some lists of an action's binding, and keeps them between runs.", Run: p.changing(p.bind),
		Params: []framework.Param{action, {Name: "binding", Type: "{ direction?: " + directionType + ", keys?: string[], mouse?: string[], gamepad?: string[] }"}},
	}, {
		Name: "input.reset_bindings", Doc: "Gives an action, or all of them, the bindings that the mods declare.",
		Params: []framework.Param{anyAction}, Run: p.changing(p.resetBindings),
	}, {
		Name: "input.conflicts", Doc: "Returns the buttons that the player has given to more than one binding.",
		Returns: "{ device: " + deviceType + ", name: string, bindings: " + bindingType + "[] }[]", Run: p.charged(p.listConflicts),
	}, {
		Name: "input.capture", Doc: "Waits for the next key or button, or for a stick, with the actions at rest. Escape or false cancels it.",
		Params: []framework.Param{{Name: "what", Type: `"button"|"stick"|false`, Optional: true}}, Run: p.changing(p.capture),
	}, {
		Name: "input.capturing", Doc: "Reports whether tnx.input.capture is still waiting.", Returns: "boolean",
		Run: func(framework.Call) (state.Value, error) { return state.Bool(p.local.capture.waiting), nil },
	}, {
		Name: "input.captured", Doc: "Returns the device and the name of what tnx.input.capture has caught since the last update, or nil.",
		Returns: deviceType + "|nil, string|nil", Unpack: true,
		Run: func(c framework.Call) (state.Value, error) {
			if caught := p.local.capture.caught; caught.Name != "" {
				return c.Results(state.String(string(caught.Device)), state.String(caught.Name)), nil
			}
			return state.Value{}, nil
		},
	}}
}

// charged prices a function that goes through every action.
func (p *Plugin) charged(run func(framework.Call) (state.Value, error)) func(framework.Call) (state.Value, error) {
	return func(c framework.Call) (state.Value, error) {
		c.Charge(actionCost * len(p.actions))
		return run(c)
	}
}

func (p *Plugin) changing(change func(framework.Call) error) func(framework.Call) (state.Value, error) {
	return p.charged(func(c framework.Call) (state.Value, error) {
		if c.ReadOnly {
			return state.Value{}, diag.Errorf(diag.Pos{}, "draw cannot change or capture a binding").WithHint("do it in the client script's update")
		}
		return state.Value{}, change(c)
	})
}

// boundAction also finds the action of a mod that the caller does not depend on, since a screen lists them all.
func (p *Plugin) boundAction(c framework.Call, example string) (*action, error) {
	name, all := c.Arg(0).Text(), p.current()
	inScope, err := p.actionOf(c, example)
	if err == nil {
		name = inScope.Control
	}
	if i := slices.IndexFunc(all, func(a action) bool { return a.Control == name }); i >= 0 {
		return &all[i], nil
	}
	return nil, err
}

func (p *Plugin) listBindings(c framework.Call) (state.Value, error) {
	if c.Arg(0).Kind() == state.KindNil {
		return p.bindingList(c, p.Bindings()), nil
	}
	a, err := p.boundAction(c, "tnx.input.bindings")
	if err != nil {
		return state.Value{}, err
	}
	return p.bindingList(c, a.bindings()), nil
}

func (p *Plugin) listConflicts(c framework.Call) (state.Value, error) {
	list := c.Scratch.NewTable()
	for i, conflict := range p.Conflicts() {
		t := c.Scratch.NewTable()
		t.Set(state.String("device"), state.String(string(conflict.Device)))
		t.Set(state.String("name"), state.String(conflict.Name))
		t.Set(state.String("bindings"), p.bindingList(c, conflict.Bindings))
		list.Set(state.Number(float64(i+1)), t.Value())
	}
	return list.Value(), nil
}

// bindingList names each action as the caller would.
func (p *Plugin) bindingList(c framework.Call, rows []Binding) state.Value {
	list := c.Scratch.NewTable()
	for i, row := range rows {
		t := c.Scratch.NewTable()
		t.Set(state.String("action"), state.String(strings.TrimPrefix(row.Action, c.Mod.Name+":")))
		t.Set(state.String("label"), state.String(row.Label))
		if row.Direction != NoDirection {
			t.Set(state.String("direction"), state.String(string(row.Direction)))
		}
		for _, kind := range deviceKinds {
			t.Set(state.String(string(kind)), textList(c.Scratch, *row.On(kind)))
		}
		list.Set(state.Number(float64(i+1)), t.Value())
	}
	return list.Value()
}

func textList(j *state.Journal, texts []string) state.Value {
	list := j.NewTable()
	for i, text := range texts {
		list.Set(state.Number(float64(i+1)), state.String(text))
	}
	return list.Value()
}

func (p *Plugin) bind(c framework.Call) error {
	const example = `tnx.input.bind("jump", { keys = { "w", "space" } })`
	a, err := p.boundAction(c, "tnx.input.bind")
	if err != nil {
		return err
	}
	// With action and label allowed, a row of tnx.input.bindings can be edited and given back.
	o := args.ReadOptions(c.Arg(1), example, "direction", "keys", "mouse", "gamepad", "action", "label")
	direction := o.Get("direction")
	if c.Arg(1).Kind() == state.KindNil {
		o.Fail("the binding is missing")
	} else if direction.Kind() != state.KindNil && direction.Kind() != state.KindString {
		o.Fail("the direction must be a string, not %s", args.Describe(direction))
	}
	b := Binding{Action: a.Control, Direction: Direction(direction.Text()), Buttons: readNames(o)}
	if err := o.Err(); err != nil {
		return err
	}
	return p.Bind(b)
}

// readNames leaves nil for a list that is absent.
func readNames(o *args.Options) (b Buttons) {
	for _, kind := range deviceKinds {
		given := o.Get(string(kind))
		if given.Table() == nil {
			if given.Kind() != state.KindNil {
				o.Fail("%s must be a list of names, not %s", kind, args.Describe(given))
			}
			continue
		}
		names := []string{}
		for key, name := range given.Table().All() {
			if key.Kind() != state.KindNumber || name.Kind() != state.KindString {
				o.Fail("%s must be a list of strings, and has %s", kind, args.Describe(name))
				break
			}
			names = append(names, name.Text())
		}
		*b.On(kind) = names
	}
	return b
}

func (p *Plugin) resetBindings(c framework.Call) error {
	if c.Arg(0).Kind() == state.KindNil {
		return p.ResetBindings("")
	}
	a, err := p.boundAction(c, "tnx.input.reset_bindings")
	if err != nil {
		return err
	}
	return p.ResetBindings(a.Control)
}

func (p *Plugin) capture(c framework.Call) error {
	switch what := c.Arg(0); what {
	case state.Bool(false):
		p.CancelCapture()
		p.local.capture = scriptCapture{}
	case state.Value{}, state.String("button"), state.String("stick"):
		p.Capture(what.Text() == "stick")
		p.local.capture = scriptCapture{waiting: true}
	default:
		return diag.Errorf(diag.Pos{}, `what to capture must be "button" or "stick", not %s`, args.Describe(what)).WithHint("false cancels the wait")
	}
	return nil
}

// showCapture leaves alone a capture that Go code has started.
func (p *Plugin) showCapture() {
	s := &p.local.capture
	s.caught = Button{}
	if s.waiting {
		s.caught, s.waiting = p.Captured()
	}
}
