package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

// Component returns the component that a name means in this mod: the mod's own,
// else that of a direct or indirect dependency, else a built-in one. The form
// "mod:Name" settles a tie, and a leading C is optional. The error is a
// *diag.Diagnostic with a hint and no position.
func (m *Mod) Component(name string) (*Component, error) {
	owner, local := split(name)
	return componentScope.find(m, name, owner, ComponentName(local))
}

// Entity returns the entity type that a name means in this mod, as Component does.
func (m *Mod) Entity(name string) (*Entity, error) {
	owner, local := split(name)
	return entityScope.find(m, name, owner, local)
}

// System returns the [system] that a name means in this mod, as Component does.
func (m *Mod) System(name string) (*System, error) {
	owner, local := split(name)
	return systemScope.find(m, name, owner, local)
}

// ScriptEntity is Entity for a name that one of m's scripts uses. Every mod is loaded by
// then, so "mod:Name" may name any of them: a base can spawn what an add-on hands it.
func (m *Mod) ScriptEntity(name string) (*Entity, error) { return m.qualifier(name).Entity(name) }

// ScriptComponent is to Component as ScriptEntity is to Entity.
func (m *Mod) ScriptComponent(name string) (*Component, error) {
	return m.qualifier(name).Component(name)
}

// qualifier returns the loaded mod that a name starts with, or else m.
func (m *Mod) qualifier(name string) *Mod {
	owner, _ := split(name)
	return cmp.Or(m.game.modsByName[owner], m)
}

// A scope resolves the names of one sort of definition.
type scope[T any] struct {
	noun, table string
	of          func(*Mod) *names[*T]
}

var (
	componentScope = scope[Component]{"component", "component", func(m *Mod) *names[*Component] { return &m.components }}
	entityScope    = scope[Entity]{"entity type", "entity", func(m *Mod) *names[*Entity] { return &m.entities }}
	systemScope    = scope[System]{"system", "system", func(m *Mod) *names[*System] { return &m.systems }}
)

func (s scope[T]) find(m *Mod, written, owner, local string) (*T, error) {
	if owner != "" {
		return s.findIn(m, owner, local)
	}
	if own := s.of(m).byName[local]; own != nil {
		return own, nil
	}
	var found *T
	for _, dependency := range m.reach {
		if theirs := s.of(dependency).byName[local]; theirs != nil {
			if found != nil {
				return nil, s.ambiguity(m, written, local)
			}
			found = theirs
		}
	}
	if found == nil {
		found = s.of(m.game.Builtin).byName[local]
	}
	if found == nil {
		return nil, fault(s.hint(m, written, local), "unknown %s %.80q", s.noun, written)
	}
	return found, nil
}

func (s scope[T]) findIn(m *Mod, ownerName, local string) (*T, error) {
	owner, err := m.visible(ownerName)
	if err != nil {
		return nil, err
	}
	defined := s.of(owner)
	if found := defined.byName[local]; found != nil {
		return found, nil
	}
	hint := suggest(local, candidates(local, defined.order), "see the definitions in "+owner.Dir)
	return nil, fault(hint, "mod %s has no %s %.80q", owner.Name, s.noun, local)
}

func (s scope[T]) ambiguity(m *Mod, written, local string) error {
	var owners, spellings []string
	for _, dependency := range m.reach {
		if s.of(dependency).byName[local] != nil {
			owners = append(owners, dependency.Name)
			spellings = append(spellings, fmt.Sprintf("%q", dependency.Name+":"+local))
		}
	}
	return fault("write "+strings.Join(spellings, " or "),
		"%s %q is ambiguous: it is defined by %s", s.noun, written, strings.Join(owners, " and "))
}

func (s scope[T]) hint(m *Mod, written, local string) string {
	for _, stranger := range m.game.Mods {
		if s.of(stranger).byName[local] != nil {
			return fmt.Sprintf("mod %s defines it: add %[1]s to depends in %s", stranger.Name, m.Path("mod.toml"))
		}
	}
	if hint := m.DormantHint(local); hint != "" && s.table == "component" {
		return hint
	}
	lists := [][]string{s.of(m).order, s.of(m.game.Builtin).order}
	for _, dependency := range m.reach {
		lists = append(lists, s.of(dependency).order)
	}
	choices := candidates(local, lists...)
	// The suggestion keeps the author's habit of writing the C.
	if near := diag.Nearest(local, choices); near != "" && written != local && ComponentName("C"+near) == near {
		return fmt.Sprintf("did you mean %q?", "C"+near)
	}
	return suggest(local, choices, fmt.Sprintf("define it with [%s.%.80s]", s.table, written))
}

// DormantHint says how to get one of the game's Dormant names. It returns "" for any other, and under api 1.
func (m *Mod) DormantHint(name string) string {
	table := m.game.Dormant[name]
	if table == "" || m.API < 2 {
		return ""
	}
	return fmt.Sprintf("a game has it once one of its mods has the table [%s]", table)
}

// visible returns the mod of a name, if m may use its definitions.
func (m *Mod) visible(name string) (*Mod, error) {
	named := func(other *Mod) bool { return other.Name == name }
	if named(m) {
		return m, nil
	}
	if named(m.game.Builtin) {
		return m.game.Builtin, nil
	}
	if i := slices.IndexFunc(m.reach, named); i >= 0 {
		return m.reach[i], nil
	}
	hint := fmt.Sprintf("add %.80s to depends in %s", name, m.Path("mod.toml"))
	if !slices.ContainsFunc(m.game.Mods, named) {
		choices := []string{m.Name, m.game.Builtin.Name}
		for _, dependency := range m.reach {
			choices = append(choices, dependency.Name)
		}
		if diag.Nearest(name, choices) != "" {
			hint = diag.Suggest(name, choices)
		}
	}
	return nil, fault(hint, "mod %.80q is not a loaded dependency of %s", name, m.Name)
}
