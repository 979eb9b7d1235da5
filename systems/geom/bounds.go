package geom

// Bounds is a box along the world's axes.
type Bounds struct{ Lo, Hi Vec }

// Around returns the bounds with a centre and half extents.
func Around(centre, half Vec) Bounds { return Bounds{centre.Sub(half), centre.Add(half)} }

// Grow moves every side outwards.
func (b Bounds) Grow(by float64) Bounds { return Bounds{b.Lo.Sub(Splat(by)), b.Hi.Add(Splat(by))} }

// Sweep returns all that b covers as it moves.
func (b Bounds) Sweep(move Vec) Bounds {
	return Bounds{b.Lo.Add(move.Min(Vec{})), b.Hi.Add(move.Max(Vec{}))}
}

// Union returns the least bounds that hold both.
func (b *Bounds) Union(c *Bounds) Bounds { return Bounds{b.Lo.Min(c.Lo), b.Hi.Max(c.Hi)} }

// Meets reports whether the two share a point.
func (b *Bounds) Meets(c *Bounds) bool { return b.Meeting(c) == 1 }

// Meeting is Meets as 1 or 0. A search that adds it to a count has no branch to mispredict,
// so its cache misses overlap.
func (b *Bounds) Meeting(c *Bounds) int {
	x, y, z := min(c.Hi.X-b.Lo.X, b.Hi.X-c.Lo.X), min(c.Hi.Y-b.Lo.Y, b.Hi.Y-c.Lo.Y), min(c.Hi.Z-b.Lo.Z, b.Hi.Z-c.Lo.Z)
	return bit(min(x, y, z) >= 0)
}

// above is 1 if v is greater on any axis.
func above(v, w Vec) int { return bit(v.X > w.X) | bit(v.Y > w.Y) | bit(v.Z > w.Z) }

func bit(set bool) (b int) {
	if set {
		b = 1
	}
	return b
}

// Holds reports whether all of c is inside b.
func (b *Bounds) Holds(c *Bounds) bool { return above(b.Lo, c.Lo)|above(c.Hi, b.Hi) == 0 }

// Area returns half of the surface area.
func (b Bounds) Area() float64 {
	size := b.Hi.Sub(b.Lo)
	return size.Dot(Vec{size.Y, size.Z, size.X})
}

// Entry returns where a ray first is inside b, in multiples of dir, and the axis of the
// side that it crosses. The axis is -1 if it starts inside, and ok is false if it is
// never inside up to limit.
func (b *Bounds) Entry(origin, dir Vec, limit float64) (at float64, axis int, ok bool) {
	axis = -1
	lo, hi := b.Lo.Sub(origin), b.Hi.Sub(origin)
	for i, d := range [...]float64{dir.X, dir.Y, dir.Z} {
		if d == 0 {
			if lo.At(i) > 0 || hi.At(i) < 0 {
				return 0, 0, false
			}
			continue
		}
		enter, leave := lo.At(i)/d, hi.At(i)/d
		if d < 0 {
			enter, leave = leave, enter
		}
		if enter >= at {
			at, axis = enter, i
		}
		limit = min(limit, leave)
	}
	return at, axis, at <= limit
}
