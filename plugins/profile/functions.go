package profile

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
)

func (p *Plugin) get(c framework.Call) (state.Value, error) {
	key, err := keyOf(c)
	if err != nil {
		return state.Value{}, err
	}
	p.open(c.App)
	if c.Cosmetic && !c.App.HasState(statePrefix+c.Mod.Name, false) {
		return state.Value{}, nil
	}
	return profileOf(c.App, c.Mod).get(key, c.Scratch)
}

func (p *Plugin) set(c framework.Call) (state.Value, error) {
	key, err := keyOf(c)
	if err != nil {
		return state.Value{}, err
	}
	if c.Cosmetic {
		return state.Value{}, refuse("set it from the main script's update, or give the entity a Temporal component",
			"cosmetic code cannot change the profile, which is simulation state")
	}
	p.open(c.App)
	return state.Value{}, profileOf(c.App, c.Mod).set(key, c.Arg(1))
}

func keyOf(c framework.Call) (state.Value, error) {
	key := c.Arg(0)
	if key.Kind() != state.KindString {
		return key, refuse(`for example: tnx.profile.get("best")`, "a profile's key must be a string, got %s", key.Kind())
	}
	return key, nil
}

func refuse(hint, format string, args ...any) error {
	return diag.Errorf(diag.Pos{}, format, args...).WithHint(hint)
}
