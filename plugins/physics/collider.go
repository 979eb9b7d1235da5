package physics

import (
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/physics/internal/broad"
	"github.com/tnxrun/tnx/plugins/physics/internal/shape"
)

const colliderComponent = `
# Gives a body the shape of a [collider], in place of that of its JoltBody.
[component.CCollider]
group = "phys"
fields.Shape = "name"
`

// A collider is an entry of [collider]: a shape that is made at load, and that bodies share.
type collider struct {
	name string
	mod  *schema.Mod
	// parts is what TOML says, until the form is made of it. One with a fault has neither.
	parts []partSpec
	form  shape.Form
	// hash covers the form, so that what sleeps on it wakes when an edit changes it.
	hash uint64
}

// A colliderSet has a game's colliders.
type colliderSet struct {
	// all is in load order, and is empty if the game has no [collider].
	all    []*collider
	byName map[string][]*collider
	// field is Collider.Shape, or nil.
	field *schema.Field
	// enabled is set if the game has the built-in CCollider, and oneWay if it has the built-in COneWay.
	enabled, oneWay bool
}

func (s *colliderSet) feature(r *framework.Registry) framework.Feature {
	return framework.Feature{
		Table: "collider", Schema: colliderSchema(), Definitions: colliderComponent, Names: []string{"CCollider"}, Read: s.read,
		Enable: func() {
			s.enabled, s.byName = true, map[string][]*collider{}
			r.OnLiteral(s.checkLiteral)
		},
	}
}

func (s *colliderSet) read(mod *schema.Mod, table framework.Node) {
	for _, n := range table.Entries("collider") {
		var r specReader
		c := &collider{name: n.Key(), mod: mod, parts: r.parts(n, "a collider", allKinds)}
		if r.failed {
			c.parts = nil
		}
		s.all, s.byName[c.name] = append(s.all, c), append(s.byName[c.name], c)
	}
}

// load makes the forms, and checks the names that TOML uses.
func (s *colliderSet) load(r *framework.Registry, game *schema.Game) (faults diag.List) {
	if !s.enabled {
		return nil
	}
	component, err := game.Builtin.Component("Collider")
	if err != nil {
		return diag.List{diag.From(err)}
	}
	s.field = component.Fields[0]
	b := newFormBuilder(r, game)
	for _, c := range s.all {
		if c.parts == nil || b.triangles > maxTriangles {
			continue
		}
		if fault := b.build(c); fault != nil {
			faults = append(faults, fault)
		}
	}
	return faults
}

// find returns the collider that "mod:name" names, or else one of a bare name: that of a mod if it has
// one, and otherwise that of the last mod which does.
func (s *colliderSet) find(name string, from *schema.Mod) *collider {
	owner, bare, qualified := strings.Cut(name, ":")
	if !qualified {
		owner, bare = from.Name, name
	}
	named := s.byName[bare]
	if i := slices.IndexFunc(named, func(c *collider) bool { return c.mod.Name == owner }); i >= 0 {
		return named[i]
	}
	if qualified || named == nil {
		return nil
	}
	return named[len(named)-1]
}

func (s *colliderSet) unknown(name string) *diag.Diagnostic {
	var names []string
	for _, c := range s.all {
		names = append(names, c.name)
	}
	hint := diag.Suggest(name, names)
	if strings.Contains(name, ".") {
		hint = `Shape names a [collider.NAME] table, and that names the file, as in hull = "rock.obj"`
	}
	return diag.Errorf(diag.Pos{}, "there is no collider %.80q", name).WithHint(hint)
}

// check returns why a body of a type, with some motion, cannot have the collider of some name, or else nil.
func (s *colliderSet) check(name string, of *schema.Entity, motion broad.Motion) *diag.Diagnostic {
	if name == "" {
		return nil
	}
	switch c := s.find(name, of.Mod); {
	case c == nil:
		return s.unknown(name)
	case c.form != nil && c.form.Outline().Concavity == shape.Surface && motion == broad.Dynamic:
		return diag.Errorf(diag.Pos{}, "the collider %s is only a surface, and has no mass, so %s cannot be dynamic", name, of.Name).
			WithHint(`set JoltBody.Motion = "static" or "kinematic", or make the collider with hull, hulls or parts`)
	}
	return nil
}

// checkInits checks the collider that the last of some values names, if one does.
func (s *colliderSet) checkInits(inits []schema.Init, of *schema.Entity, motion broad.Motion) *diag.Diagnostic {
	for _, init := range slices.Backward(inits) {
		if init.Field != s.field {
			continue
		}
		d := s.check(init.Text, of, motion)
		if d != nil {
			d.Pos = *init.Pos
		}
		return d
	}
	return nil
}

// checkLiteral warns of a name that a script stores in Collider.Shape.
func (s *colliderSet) checkLiteral(l framework.Literal) error {
	if l.Field == nil || l.Field != s.field || l.Text == "" || s.find(l.Text, l.Mod) != nil {
		return nil
	}
	d := s.unknown(l.Text)
	d.Severity = diag.Warning
	return d
}
