package tilemap

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/tilemap/internal/tiled"
	"github.com/tnxrun/tnx/storage"
)

// setProperty applies one that is named Component.Field, or a class that is named as a component. Any other is
// for scripts to read.
func (s *spawner) setProperty(spawn *schema.Spawn, p *tiled.Property) {
	name, field, dotted := strings.Cut(p.Name, ".")
	if !dotted && p.Kind != tiled.Class {
		return
	}
	c, err := spawn.Entity.ComponentFor(s.table.Mod, name)
	switch {
	case err != nil && dotted && !spawn.Entity.Broken && s.isMeantAsComponent(name):
		s.reportAt(p, err)
	case err != nil:
	case dotted:
		s.setNamed(spawn, c, field, p)
	default:
		s.add(spawn, c, p)
		for i, member := range p.Parts {
			s.setNamed(spawn, c, member.Name, &p.Parts[i])
		}
	}
}

// isMeantAsComponent tells Helth.Points, which is a mistake, from ai.note, which is a name for scripts.
func (s *spawner) isMeantAsComponent(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first) || strings.Contains(name, ":") || slices.ContainsFunc(s.game.Components, func(c *schema.Component) bool {
		return strings.EqualFold(c.Name, name) || strings.EqualFold(c.Name, "C"+name)
	})
}

func (s *spawner) reportAt(p *tiled.Property, err error) {
	d := diag.From(err)
	d.Pos = p.Pos
	s.report(d)
}

// add gives the entity a component, if that is optional.
func (s *spawner) add(spawn *schema.Spawn, c *schema.Component, p *tiled.Property) {
	if spawn.Entity.IsOptional(c) {
		s.set(spawn, c.Presence, schema.Value{Number: 1}, &p.Pos)
	}
}

func (s *spawner) setNamed(spawn *schema.Spawn, c *schema.Component, field string, p *tiled.Property) {
	if f, err := c.Field(field); err == nil {
		s.setField(spawn, f, p)
	} else if !c.Broken {
		s.reportAt(p, err)
	}
}

func (s *spawner) setField(spawn *schema.Spawn, f *schema.Field, p *tiled.Property) {
	s.add(spawn, f.Component, p)
	if f.Kind == storage.KindEntity {
		s.link(spawn, f, p)
		return
	}
	v, err := valueFor(f, p)
	if err != nil {
		s.reportAt(p, err)
		return
	}
	s.set(spawn, f, v, &p.Pos)
	if f.Kind < storage.KindBool {
		s.checkRange(f, p, v.Number)
	}
}

// checkRange refuses what a store would refuse, and warns of what it would saturate.
func (s *spawner) checkRange(f *schema.Field, p *tiled.Property, n float64) {
	cell, err := f.Kind.Encode(n)
	if err != nil {
		s.report(diag.Errorf(p.Pos, "%s is of type %s and must be a whole number, not %v", f, f.Kind, n).WithHint("make the property an int"))
	} else if stored := f.Kind.Decode(cell); math.Abs(stored-n) > max(1.0/(1<<16), math.Abs(stored)/(1<<23)) {
		s.report(diag.Warnf(p.Pos, "%v is out of range for %s, which is of type %s", n, f, f.Kind).WithHint(fmt.Sprint("it is stored as ", stored)))
	}
}

func valueFor(f *schema.Field, p *tiled.Property) (schema.Value, error) {
	number, isNumber := p.AsNumber()
	wanted := "an int or a float"
	switch f.Kind {
	case storage.KindBool:
		wanted = "a bool"
		if value, ok := p.AsBool(); ok && value {
			return schema.Value{Number: 1}, nil
		} else if ok {
			return schema.Value{}, nil
		}
	case storage.KindName:
		wanted = "a string or a file"
		if p.Kind == tiled.Text {
			return schema.Value{Text: p.Text}, nil
		}
	case storage.KindEnum:
		wanted = "a string, such as " + f.Values[0]
		if p.Kind == tiled.Text {
			member, err := f.Member(p.Text)
			return schema.Value{Number: float64(member)}, err
		}
		if isNumber && number == math.Floor(number) && number >= 0 && number < float64(len(f.Values)) {
			return schema.Value{Number: number}, nil
		}
	default:
		if isNumber {
			return schema.Value{Number: number}, nil
		}
	}
	return schema.Value{}, diag.Errorf(diag.Pos{}, "%s is of type %s, and cannot be %s", f, f.Kind, describe(p)).WithHint("make the property " + wanted)
}

func describe(p *tiled.Property) string {
	switch p.Kind {
	case tiled.Text:
		return fmt.Sprintf("%.40q", p.Text)
	case tiled.Number:
		return fmt.Sprint(p.Number)
	}
	return map[tiled.Kind]string{tiled.Bool: "a bool", tiled.Reference: "an object", tiled.Class: "a class", tiled.List: "a list"}[p.Kind]
}

// link sets an entity field to what another object spawns. Before Tiled 1.4, only a number could name one.
func (s *spawner) link(spawn *schema.Spawn, f *schema.Field, p *tiled.Property) {
	id, ok := p.AsNumber()
	if !ok {
		s.report(diag.Errorf(p.Pos, "%s holds an entity, and cannot be %s", f, describe(p)).WithHint("make the property an object"))
		return
	}
	if id == 0 {
		return
	}
	target := s.made[s.m.objects.find(id).Object]
	if target == nil {
		s.report(diag.Errorf(p.Pos, "%s holds an entity, and the object %v spawns none", f, id).
			WithHint("pick an object whose class is an entity type, or store its id in an i32 field"))
		return
	}
	spawn.Links = append(slices.DeleteFunc(spawn.Links, func(l schema.Link) bool { return l.Field == f }), schema.Link{Field: f, Target: target, Pos: p.Pos})
}
