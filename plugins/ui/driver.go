package ui

import (
	"cmp"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/args"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/render/hud"
)

// DriverTicks returns how many ticks a test runs after each function of [Plugin.Driver]: one for the press,
// one for the release, and one in which a command arrives and the next menu shows.
func DriverTicks() map[string]int { return map[string]int{"click": 3, "key": 3, "type": 3} }

// Driver returns the functions with which a mod's test works the widgets. They use the devices of the
// plugin input, so what the widgets do not take reaches the game's actions.
func (p *Plugin) Driver() []framework.Function {
	if p.input == nil {
		return nil
	}
	driver := func(run func(*framework.Call) error) func(framework.Call) (state.Value, error) {
		return func(c framework.Call) (state.Value, error) { return state.Value{}, run(&c) }
	}
	return []framework.Function{{
		Name: "click", Run: driver(p.click), Doc: "Clicks the nth widget or item that has a text, or at x and y, and runs three ticks.",
		Params: []framework.Param{{Name: "text_or_x", Type: "string|number"}, {Name: "nth_or_y", Type: "number", Optional: true}},
	}, {
		Name: "key", Run: driver(p.key), Doc: "Taps a key or a gamepad's button, and runs three ticks.", Params: []framework.Param{{Name: "name", Type: "string"}},
	}, {
		Name: "type", Run: driver(p.typeText), Doc: "Types in the field that has the focus, and runs three ticks.", Params: []framework.Param{{Name: "text", Type: "string"}},
	}}
}

// intercept does for a test's devices what a window does for the real ones.
func (p *Plugin) intercept(d input.Device, at input.Pointer) input.Device {
	p.ui.Poll(Devices{Device: d, Pointer: hud.Point{X: at.X, Y: at.Y}, Muted: p.input.Capturing()})
	return p.ui.Filter(d)
}

func (p *Plugin) click(c *framework.Call) (err error) {
	o := args.ReadOptions(state.Value{}, `t.click("Resume"), or t.click(320, 180)`)
	var at hud.Point
	switch {
	case c.Arg(0).Kind() != state.KindString:
		at = hud.Point{X: o.Finite("x", c.Arg(0)), Y: o.Finite("y", c.Arg(1))}
	case c.Arg(1).Kind() == state.KindNil:
		at, err = p.ui.find(c.Arg(0).Text(), 1)
	default:
		at, err = p.ui.find(c.Arg(0).Text(), o.Finite("nth", c.Arg(1)))
	}
	if o.Err() != nil || err != nil {
		return cmp.Or(o.Err(), err)
	}
	return cmp.Or(p.input.Point(max(c.App.Peer().Player, 1), at.X, at.Y), p.input.Tap(input.Buttons{Mouse: []string{"left"}}))
}

// find scrolls to a widget or an item of a list, and returns where to click it.
func (u *UI) find(text string, nth float64) (hud.Point, error) {
	var texts []string
	matches := func(shown string) bool {
		texts = append(texts, shown)
		if shown == text {
			nth--
		}
		return shown == text && nth == 0
	}
	for _, p := range u.shown.active() {
		for _, w := range p.widgets {
			item := slices.IndexFunc(w.items, matches)
			if item < 0 && (w.id.kind == label || w.id.kind == list || !matches(w.text)) {
				continue
			}
			if w.disabled {
				return hud.Point{}, diag.Errorf(diag.Pos{}, "%.80q is disabled, and cannot be clicked", text)
			}
			p.reveal(w)
			b := w.onScreen()
			switch w.id.kind {
			case list:
				w.revealItem(item)
				b = w.itemBox(item)
			case slider:
				b = w.track()
			case field:
				b = w.control()
				b.X, b.Width = b.X+b.Width-1, 1
			}
			return hud.Point{X: b.X + b.Width/2, Y: b.Y + b.Height/2}, nil
		}
	}
	if slices.Contains(texts, text) {
		return hud.Point{}, diag.Errorf(diag.Pos{}, "there are not that many widgets %.80q", text).WithHint("they are counted from 1")
	}
	return hud.Point{}, diag.Errorf(diag.Pos{}, "there is no widget %.80q to click", text).
		WithHint(cmp.Or(diag.Suggest(text, texts), "widgets are there once the client script's update has added them: call t.step() first"))
}

func (p *Plugin) key(c *framework.Call) error {
	o, name := args.ReadOptions(state.Value{}, `t.key("escape"), or for a gamepad t.key("south")`), c.Arg(0)
	if name.Kind() != state.KindString {
		o.Fail("the name must be a string, not %s", args.Describe(name))
		return o.Err()
	}
	if all, _ := input.Names(); slices.Contains(all.Gamepad, name.Text()) {
		return p.input.Tap(input.Buttons{Gamepad: []string{name.Text()}})
	}
	return p.input.Tap(input.Buttons{Keys: []string{name.Text()}})
}

func (p *Plugin) typeText(c *framework.Call) error {
	o, w := args.ReadOptions(state.Value{}, `t.type("Ada")`), p.ui.typing()
	switch {
	case c.Arg(0).Kind() != state.KindString:
		o.Fail("the text must be a string, not %s", args.Describe(c.Arg(0)))
	case w == nil:
		o.Report(diag.Errorf(diag.Pos{}, "no field has the focus, so there is nowhere to type").WithHint(`click one first, as with t.click("Name")`))
	default:
		w.insert(c.Arg(0).Text())
	}
	return o.Err()
}
