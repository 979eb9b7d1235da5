package schema

// A Scope holds one sort of definition that a plugin reads from mods, so that
// their names resolve as those of components do.
type Scope[T any] struct {
	rules scope[T]
	byMod map[*Mod]*names[*T]
}

// NewScope returns an empty Scope. Its errors call a definition a noun, and say
// to write one under [table.NAME].
func NewScope[T any](noun, table string) *Scope[T] {
	byMod, none := map[*Mod]*names[*T]{}, &names[*T]{}
	of := func(m *Mod) *names[*T] {
		if defined := byMod[m]; defined != nil {
			return defined
		}
		return none
	}
	return &Scope[T]{scope[T]{noun, table, of}, byMod}
}

// Add gives a mod a definition, unless it has one of that name.
func (s *Scope[T]) Add(m *Mod, name string, definition *T) {
	if s.byMod[m] == nil {
		s.byMod[m] = &names[*T]{}
	}
	s.byMod[m].add(name, definition)
}

// Find returns the definition that a name means in a mod, as [Mod.Component] does.
func (s *Scope[T]) Find(m *Mod, name string) (*T, error) {
	owner, local := split(name)
	return s.rules.find(m, name, owner, local)
}
