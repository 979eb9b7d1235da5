package input

import (
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/preferences"
)

// The player's changes are kept apart from the mods' defaults, list by list, so an edited default still
// reaches every list that the player has left alone.

// changes is the section of the preferences. It has, by action and then by a path such as
// "negative.keys", each list that differs from its default.
type changes map[string]map[string][]string

const bindingsSection = "bindings"

func pathOf(d Direction, kind DeviceKind) string {
	if d == NoDirection || d == Both {
		return string(kind)
	}
	return string(d) + "." + string(kind)
}

// openBindings applies the preferences.
func (p *Plugin) openBindings(app *framework.App) {
	p.app, p.store = app, preferences.Of(app)
	p.changes = preferences.Get[changes](p.store, bindingsSection)
	p.applyChanges()
}

// applyChanges publishes a new copy of the actions, since Read may be using the last.
func (p *Plugin) applyChanges() {
	bound := slices.Clone(p.actions)
	for i := range bound {
		if changed := p.changes[bound[i].Control]; changed != nil && !bound[i].Fixed {
			p.applyTo(&bound[i], changed)
		}
	}
	p.bound.Store(&bound)
}

func (p *Plugin) applyTo(a *action, changed map[string][]string) {
	for _, d := range a.directions() {
		for _, kind := range deviceKinds {
			list, known := a.list(d, kind)
			names, ok := changed[pathOf(d, kind)]
			if list == nil || !ok {
				continue
			}
			if err := known.check(names); err != nil {
				p.app.Log().Warn().Str("cause", diag.From(err).Message).Msgf("the preferences' %s for %s are not used", pathOf(d, kind), a.Control)
			} else {
				*list = names
			}
		}
	}
}

// current returns the actions as the player has bound them.
func (p *Plugin) current() []action {
	if bound := p.bound.Load(); bound != nil {
		return *bound
	}
	return p.actions
}

// Bindings returns those that the player may change, in the order of the mods. Like the methods that
// change them, it belongs to the goroutine that ticks.
func (p *Plugin) Bindings() (rows []Binding) {
	for _, a := range p.current() {
		if !a.Fixed {
			rows = append(rows, a.bindings()...)
		}
	}
	return rows
}

// Bind replaces the lists of the Binding with b's Action and Direction, and keeps them in the
// preferences. A nil list stays as it is. An error means that nothing changed.
func (p *Plugin) Bind(b Binding) error {
	at := slices.IndexFunc(p.actions, func(a action) bool { return a.Control == b.Action })
	if at < 0 {
		return diag.Errorf(diag.Pos{}, "unknown action %.80q", b.Action)
	}
	a := &p.actions[at]
	if err := a.checkDirection(b.Direction); err != nil {
		return err
	}
	changed := map[string][]string{}
	maps.Copy(changed, p.changes[a.Control])
	for _, kind := range deviceKinds {
		names := *b.On(kind)
		standard, known := a.list(b.Direction, kind)
		switch {
		case names == nil, standard == nil && len(names) == 0:
			continue
		case standard == nil:
			return diag.Errorf(diag.Pos{}, "only a stick moves an axis in both directions").WithHint(`give ` + string(kind) + ` the direction "negative" or "positive"`)
		}
		if err := known.check(names); err != nil {
			return err
		}
		changed[pathOf(b.Direction, kind)] = distinct(names)
		if slices.Equal(distinct(names), *standard) {
			delete(changed, pathOf(b.Direction, kind))
		}
	}
	return p.keep(map[string]map[string][]string{a.Control: changed})
}

func (a *action) checkDirection(d Direction) error {
	switch {
	case a.Fixed:
		return diag.Errorf(diag.Pos{}, "%s cannot be rebound", a.Name).WithHint("remove its rebind = false")
	case slices.Contains(a.directions(), d):
		return nil
	case a.IsAxis:
		return diag.Errorf(diag.Pos{}, "%s is an axis, so its binding needs a direction", a.Name).WithHint(`give direction = "negative", "positive", or for a stick "both"`)
	}
	return diag.Errorf(diag.Pos{}, "%s is a button, so its binding has no direction", a.Name).WithHint("leave the direction out")
}

// ResetBindings gives an action its defaults back, or with "" all of this game's actions.
func (p *Plugin) ResetBindings(action string) error {
	none := changes{}
	for _, a := range p.actions {
		if action == "" || a.Control == action {
			none[a.Control] = nil
		}
	}
	return p.keep(none)
}

// keep replaces the changes of some actions. Those of mods that are not loaded now stay for when they are.
func (p *Plugin) keep(edits changes) error {
	next := changes{}
	maps.Copy(next, p.changes)
	maps.Copy(next, edits)
	maps.DeleteFunc(next, func(_ string, lists map[string][]string) bool { return len(lists) == 0 })
	if err := preferences.Set(p.store, bindingsSection, next); err != nil {
		return err
	}
	p.changes = next
	p.applyChanges()
	return nil
}

// distinct never returns nil, which JSON would not tell from a list that was left alone.
func distinct(names []string) []string {
	list := []string{}
	for _, name := range names {
		if !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}
