package schema

import "fmt"

// Field returns the component's field of a name. The error is a
// *diag.Diagnostic with a hint and no position.
func (c *Component) Field(name string) (*Field, error) {
	if f := c.fields.byName[name]; f != nil {
		return f, nil
	}
	hint := suggest(name, candidates(name, c.fields.order), fmt.Sprintf("declare it in [component.%s.fields]", c.Name))
	return nil, fault(hint, "component %s has no field %.80q", c.Name, name)
}

// String returns the field as scripts write it, such as "Transform.PosX".
func (f *Field) String() string {
	if f == f.Component.Presence {
		return "the presence of " + f.Component.Name
	}
	return f.Component.Name + "." + f.Name
}

// Member returns the index of one of an enum's values. The error is a
// *diag.Diagnostic with a hint and no position.
func (f *Field) Member(name string) (int, error) {
	if i, ok := f.members.byName[name]; ok {
		return i, nil
	}
	hint := suggest(name, candidates(name, f.Values), "add it to the field's values")
	return 0, fault(hint, "%.80q is not a value of %s", name, f)
}
