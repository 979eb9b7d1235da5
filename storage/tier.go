package storage

// A Tier says how a component is stored and how much of its past is kept.
// Tiers are ordered: an entity's tier is the highest among its components.
type Tier uint8

const (
	// Cold fields are an array of structs inside the chunk, with no history.
	Cold Tier = iota
	// Static fields are written when the entity spawns and never again.
	Static
	// Volatile fields have three frames, enough to hand them to a reader.
	Volatile
	// Temporal fields keep a ring of frames and can be rewound.
	Temporal

	tierCount = iota
)

func (t Tier) String() string {
	return [...]string{"cold", "static", "volatile", "temporal"}[t]
}

// A Group is a set of tags naming the systems that sweep a component.
type Group uint8

// The groups. The zero Group has no tag.
const (
	GroupPhys Group = 1 << iota
	GroupRender
)

func (g Group) String() string {
	return [...]string{"none", "phys", "render", "phys+render"}[g]
}

// A Partition is one end of one arena. It follows from the groups of an entity
// type's components and is never chosen directly.
type Partition uint8

// The partitions, in column order.
const (
	Render Partition = iota
	Dual
	Phys
	Logic

	partitionCount = iota
)

func (p Partition) String() string {
	return [...]string{"render", "dual", "phys", "logic"}[p]
}

func (g Group) partition() Partition {
	return [...]Partition{0: Logic, GroupPhys: Phys, GroupRender: Render, GroupPhys | GroupRender: Dual}[g]
}
