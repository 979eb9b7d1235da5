package geom

// Bounds is an axis-aligned bounding box, from its least corner to its greatest.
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

// Overlaps reports whether the two share a point. Boxes that only touch do.
func (b *Bounds) Overlaps(c *Bounds) bool {
	return min(c.Hi.X-b.Lo.X, b.Hi.X-c.Lo.X, min(c.Hi.Y-b.Lo.Y, b.Hi.Y-c.Lo.Y), min(c.Hi.Z-b.Lo.Z, b.Hi.Z-c.Lo.Z)) >= 0
}

// Contains reports whether all of c is inside b.
func (b *Bounds) Contains(c *Bounds) bool {
	return !(b.Lo.X > c.Lo.X || b.Lo.Y > c.Lo.Y || b.Lo.Z > c.Lo.Z || c.Hi.X > b.Hi.X || c.Hi.Y > b.Hi.Y || c.Hi.Z > b.Hi.Z)
}

// Entry casts a ray. It returns where a ray first is inside b, in multiples of dir, and the axis of the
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
