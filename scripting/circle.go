package scripting

import "strings"

// circles maps the name of each mod to one name for all that it is linked to. Two mods are linked if
// one depends on the other or listens to its events, or if both are linked to a third.
type circles map[string]string

func (rt *runtime) circles() circles {
	c := circles{}
	for _, m := range rt.mods {
		c[m.Name] = m.Name
	}
	for _, m := range rt.mods {
		for _, d := range m.Depends {
			c.join(m.Name, d.Name)
		}
		for name := range m.main.extend().members {
			if sender, _, qualified := strings.Cut(strings.TrimPrefix(name, "on_"), ":"); qualified {
				c.join(m.Name, sender)
			}
		}
	}
	return c
}

func (c circles) join(a, b string) {
	from, to := c[a], c[b]
	for name, circle := range c {
		if circle == from && to != "" {
			c[name] = to
		}
	}
}

func (c circles) linked(a, b *mod) bool { return c[a.Name] == c[b.Name] }
