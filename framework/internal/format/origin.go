package format

// maxColumns is the most that the arenas of any store can hold.
const maxColumns = 1 << 24

// An Origin is what a world was started with. It is needed before any script loads.
type Origin struct {
	Seed uint64
	// Arenas holds the number of columns in each.
	Arenas [2]int
	// Set holds KEY=VALUE overrides, in the order they apply.
	Set  []string
	Mods []Mod
}

// A Mod identifies a mod that was loaded.
type Mod struct {
	Name, Version string
	// Hash covers its definitions and scripts. It is 0 in a save.
	Hash uint64
}

func (o *Origin) encode(e *encoder) {
	e.uint64(o.Seed)
	e.int(o.Arenas[0])
	e.int(o.Arenas[1])
	encodeList(e, o.Set, e.string)
	encodeList(e, o.Mods, func(m Mod) {
		e.string(m.Name)
		e.string(m.Version)
		e.uint64(m.Hash)
	})
}

func (o *Origin) decode(d *decoder) {
	o.Seed = d.uint64()
	o.Arenas[0] = d.upTo(maxColumns)
	o.Arenas[1] = d.upTo(maxColumns - o.Arenas[0])
	o.Set = decodeList(d, d.string)
	o.Mods = decodeList(d, func() Mod { return Mod{d.string(), d.string(), d.uint64()} })
}
