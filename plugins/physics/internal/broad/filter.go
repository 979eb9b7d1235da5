package broad

// A Motion is a value of JoltBody.Motion.
type Motion uint8

// The motions, in the order of that field's values.
const (
	Dynamic Motion = iota
	Kinematic
	Static
)

// A Class is how a body takes part in collisions.
type Class struct {
	Motion  Motion
	Trigger bool
}

// Pushable reports whether contacts move the body.
func (c Class) Pushable() bool { return c.Motion == Dynamic && !c.Trigger }

// A pair needs a dynamic body, or else a trigger and a body that is not static.
func (c Class) collides(other Class) bool {
	return c.Motion == Dynamic || other.Motion == Dynamic || (c.Trigger || other.Trigger) && (c.Motion != Static || other.Motion != Static)
}

// A Filter decides which bodies a body collides with.
type Filter struct {
	Class
	Layer, Mask uint32
}

// Collides reports whether each body's layer is in the other's mask, and their classes make a pair.
func (f Filter) Collides(other Filter) bool {
	return f.Layer&other.Mask != 0 && other.Layer&f.Mask != 0 && f.collides(other.Class)
}
