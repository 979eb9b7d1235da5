package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// A comparison is what the plain run was compared with.
type comparison string

const (
	againstRedo        comparison = "redone"
	againstInterpreter comparison = "interpreted"
	againstScalar      comparison = "run scalar"
	againstRerun       comparison = "run again"
)

type mismatch struct {
	Tick    int64          `json:"tick"`
	Against comparison     `json:"against"`
	Entity  storage.Handle `json:"entity,omitempty"`
	Type    string         `json:"type,omitempty"`
	Field   string         `json:"field,omitempty"`
	First   string         `json:"first,omitempty"`
	Second  string         `json:"second,omitempty"`
	Cause   string         `json:"cause"`
}

// report describes a mismatch. With no difference, the second run of the tick failed.
func (v *verifier) report(tick storage.Tick, against comparison, d *framework.Difference) error {
	m := &mismatch{Tick: int64(tick), Against: against}
	v.result.Mismatch = m
	fault := diag.Errorf(diag.Pos{}, "tick %d fails when it is %s", tick, against)
	if d != nil {
		m.Field, m.First, m.Second = d.What, d.Ours, d.Theirs
		what := d.What
		if d.Type != nil {
			m.Entity, m.Type, fault.Pos = d.Entity, d.Type.Name, d.Type.Pos
			what += fmt.Sprintf(" of entity %s %d", d.Type.Name, d.Entity)
		}
		fault.Message = fmt.Sprintf("tick %d differs when it is %s: %s was %s, and then %s", tick, against, what, d.Ours, d.Theirs)
	}

	var err error
	switch against {
	case againstInterpreter, againstScalar:
		m.Cause = "two ways of running a script disagree, which is a fault in tnx"
		fault.Hint = `report it, and meanwhile set width = "scalar" under [engine]`
	case againstRerun:
		m.Cause = "the simulation depends on something that an earlier redo changed, or on something outside it, such as a plugin's clock"
		fallthrough
	default:
		var suspects []*schema.Field
		suspects, err = v.suspects(m.Entity)
		if len(suspects) > 0 {
			c := suspects[0].Component
			m.Cause, fault.Pos = describeSuspects(suspects), c.Pos
			fault.Hint = fmt.Sprintf(`make %s temporal (tier = "temporal"), or keep the simulation from reading it`, c.Name)
			if c.Mod.Name == v.plain.Game().Builtin.Name {
				fault.Pos, fault.Hint = diag.Pos{}, "keep the value in a temporal component of your own, and only copy it to "+c.Name
			}
		} else if against == againstRedo {
			m.Cause = "no cold or volatile field changed, so either the simulation reads from a cosmetic entity that it spawned, or a Go plugin keeps state outside App.State"
			fault.Hint = "a value that the simulation uses must come from a temporal field or from state"
		}
	}
	fault.Notes = []string{"likely cause: " + m.Cause}
	return errors.Join(fault, err)
}

func describeSuspects(suspects []*schema.Field) string {
	f := suspects[0]
	text := fmt.Sprintf("%s is %s, so it is not rewound, and it changed in the ticks that were redone; the simulation probably reads it", f, f.Component.Tier)
	var others []string
	for _, other := range suspects[1:min(len(suspects), 6)] {
		others = append(others, fmt.Sprintf("%s (%s)", other, other.Component.Tier))
	}
	if len(others) > 0 {
		text += ", or else " + strings.Join(others, ", ")
	}
	return text
}

// suspects runs the game again to find the fields of simulation entities that have no
// history and changed within the last window, the likeliest first.
func (v *verifier) suspects(entity storage.Handle) (_ []*schema.Field, err error) {
	w, err := v.newFollowerWorld(againstRerun)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	type place struct {
		entity storage.Handle
		field  *schema.Field
	}
	present, players := storage.Tick(len(v.hashes)-1), newMonkey(w)
	last, score := map[place]float64{}, map[*schema.Field]int{}
	var changed []*schema.Field
	for tick := range present + 1 {
		if err := errors.Join(players.play(tick, w.App), v.repeat(w)); err != nil {
			return nil, err
		}
		if int(present-tick) > w.Game().Engine.TemporalFrames {
			continue
		}
		for e, f := range w.unrewoundFields {
			at, now := place{e.Handle(), f}, e.Get(e.Type().Row(framework.FieldID(f)))
			if before, seen := last[at]; seen && before != now {
				if score[f] == 0 {
					changed = append(changed, f)
				}
				score[f] = max(score[f], likelihood(f, at.entity == entity))
			}
			last[at] = now
		}
	}
	slices.SortStableFunc(changed, func(a, b *schema.Field) int { return score[b] - score[a] })
	return changed, nil
}

// likelihood prefers a field that is not for drawing, and then one of the entity that differs.
func likelihood(f *schema.Field, sameEntity bool) int {
	score := 1
	if f.Component.Group != storage.GroupRender {
		score += 2
	}
	if sameEntity {
		score++
	}
	return score
}

func (w world) unrewoundFields(yield func(storage.Entity, *schema.Field) bool) {
	for e := range w.Store().Query(nil, nil).Entities() {
		for _, c := range w.Definition(e.Type()).Components {
			for _, f := range c.Fields {
				if !e.Type().Cosmetic() && (c.Tier == storage.Cold || c.Tier == storage.Volatile) && !yield(e, f) {
					return
				}
			}
		}
	}
}
