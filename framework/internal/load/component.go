package load

import (
	"fmt"
	"slices"

	"github.com/tnxrun/tnx/framework/internal/discover"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// The default of each comes first.
var (
	tiers  = []storage.Tier{storage.Temporal, storage.Volatile, storage.Static, storage.Cold}
	groups = []storage.Group{0, storage.GroupPhys, storage.GroupRender}
)

// entityMembers share a namespace with components in scripts.
var entityMembers = []string{"id", "type", "state"}

func (l *loader) declareComponent(m *discover.Mod, n *tomldoc.Node) {
	if !l.spend(&l.room.components, 1, n.KeyPos()) {
		return
	}
	c := &schema.Component{Name: schema.ComponentName(n.Key), Mod: m.Mod, Pos: n.KeyPos()}
	c.Broken = !l.Identifier(c.Pos, "component", n.Key)
	if slices.Contains(entityMembers, c.Name) {
		c.Broken = true
		l.Errorf(c.Pos, "a component cannot be called %q: every entity already has e.%[1]s", c.Name).WithHint("choose another name")
	}
	id := componentID(c)
	if !l.claim(m.Mod, "component", c.Name, n) {
		l.vague[id] = true // Its uses may have been written for either definition.
		return
	}
	l.game.Components = append(l.game.Components, c)
	r := l.Record(n, componentShape)
	c.Tier, _ = byName(tiers, r.Text("tier", ""))
	c.Group, _ = byName(groups, r.Text("group", ""))
	if r.Strays || r.Faulty("fields") {
		c.Broken, l.vague[id] = true, true
	}
	for _, declared := range r.Get("fields").Items() {
		if !l.spend(&l.room.fields, 1, declared.KeyPos()) {
			c.Broken, l.vague[id] = true, true
			return
		}
		if f := l.field(c, declared); f != nil {
			c.Fields = append(c.Fields, f)
		} else {
			c.Broken, l.lostFields[fieldName{c, declared.Key}] = true, true
		}
	}
}

func componentID(c *schema.Component) definition { return definition{c.Mod, "component", c.Name} }

func spellings[T fmt.Stringer](values []T) []string {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = v.String()
	}
	return names
}

// byName returns the value with a name, or else the first value and false.
func byName[T fmt.Stringer](values []T, name string) (T, bool) {
	i := slices.IndexFunc(values, func(v T) bool { return v.String() == name })
	return values[max(i, 0)], i >= 0
}
