package gltf

import (
	"cmp"
	"slices"
	"sort"
	"strconv"

	"github.com/tnxrun/tnx/systems/geom"
)

// A path is the part of a node that a channel changes.
type path int

const (
	translation path = iota
	rotation
	scale
)

var paths = []string{"translation", "rotation", "scale"}

type interpolation int

const (
	linear interpolation = iota
	step
	cubic
)

var interpolations = []string{"LINEAR", "STEP", "CUBICSPLINE"}

// A channel is the keys of one part of one node.
type channel struct {
	node          int
	path          path
	interpolation interpolation
	// times never goes down. A cubic channel has three values for each: a tangent in, the value, and a tangent out.
	times  []float32
	values table
}

// maxSeconds bounds a clip's length.
const maxSeconds = 1_000_000

// Animate reads the file's clips into its skeleton.
func (f *File) Animate(s *Skeleton) error {
	before, taken, checked := f.decoded, map[string]int{}, map[ref]bool{}
	for i := range f.doc.Animations {
		c, err := f.clip(i, checked)
		if err != nil {
			return err
		}
		for _, channel := range c.channels {
			s.Nodes[channel.node].animated = true
		}
		for name := c.Name; taken[c.Name] > 0; {
			taken[name]++
			c.Name = name + "." + strconv.Itoa(taken[name])
		}
		const bytesEach = 80
		taken[c.Name], s.Clips, s.Bytes = 1, append(s.Clips, c), s.Bytes+bytesEach*len(c.channels)
	}
	for _, node := range s.order {
		n := &s.Nodes[node]
		n.Moves = n.animated || n.Parent >= 0 && s.Nodes[n.Parent].Moves
		if n.Moves {
			s.moving = append(s.moving, node)
		}
	}
	s.Bytes += 4 * (f.decoded - before)
	return nil
}

// clip names an animation that has no name by its place, from 1. checked has the accessors whose times are known to be in order.
func (f *File) clip(index int, checked map[ref]bool) (Clip, error) {
	a := &f.doc.Animations[index]
	c := Clip{Name: cmp.Or(a.Name, strconv.Itoa(index+1))}
	for _, written := range a.Channels {
		s := a.Samplers[written.Sampler.index()]
		times, err := f.table(s.Input, "SCALAR")
		if err != nil {
			return c, err
		}
		if times.len() == 0 || !checked[s.Input] && !slices.IsSorted(times.numbers) {
			return c, corrupt("the times of animations[%d] are missing, or out of order", index)
		}
		checked[s.Input], c.Length = true, max(c.Length, float64(times.numbers[times.len()-1]))
		ch := channel{
			node: written.Target.Node.index(), path: path(slices.Index(paths, written.Target.Path)),
			interpolation: interpolation(slices.Index(interpolations, cmp.Or(s.Interpolation, "LINEAR"))), times: times.numbers,
		}
		switch {
		case written.Target.Path == "weights":
			f.skip("the animation of morph targets (shape keys)")
		case ch.node < 0 || ch.path < 0:
			f.skip("the animation of anything but nodes")
		case ch.interpolation < 0:
			return c, corrupt("animations[%d] has the unknown interpolation %.40q", index, s.Interpolation)
		default:
			if err := f.readValues(&ch, s.Output); err != nil {
				return c, err
			}
			c.channels = append(c.channels, ch)
		}
	}
	if c.Length > maxSeconds {
		return c, tooLarge(maxSeconds, "seconds in a clip")
	}
	order := func(a, b channel) int { return cmp.Or(a.node-b.node, int(a.path-b.path)) }
	slices.SortStableFunc(c.channels, order)
	all := len(c.channels)
	c.channels = slices.CompactFunc(c.channels, func(a, b channel) bool { return order(a, b) == 0 })
	if len(c.channels) < all {
		f.skip("a clip's second channel for one target")
	}
	return c, nil
}

func (f *File) readValues(c *channel, output ref) (err error) {
	element, wanted := "VEC3", len(c.times)
	if c.path == rotation {
		element = "VEC4"
	}
	if c.interpolation == cubic {
		wanted *= 3
	}
	c.values, err = f.table(output, element)
	if err == nil && c.values.len() < wanted {
		return corrupt("accessors[%d] has %d values, and its animation needs %d", output.index(), c.values.len(), wanted)
	}
	return err
}

// value returns a translation or a scale as the vector part of a quaternion.
func (c *channel) value(i int) geom.Quat {
	if c.path == rotation {
		return quat(c.values.at(i))
	}
	return geom.Quat{V: vec(c.values.at(i))}
}

// sample holds the first key until its time, and the last after its time.
func (c *channel) sample(seconds float64) geom.Quat {
	// Keys are float32s, so a time that is meant to be a key's must be rounded as that was.
	next := sort.Search(len(c.times), func(i int) bool { return c.times[i] > float32(seconds) })
	key := max(next-1, 0)
	if next == 0 || next == len(c.times) || c.interpolation == step {
		if c.interpolation == cubic {
			return c.value(3*key + 1)
		}
		return c.value(key)
	}
	span := float64(c.times[next]) - float64(c.times[key])
	t := (seconds - float64(c.times[key])) / span
	switch {
	case c.interpolation == cubic:
		return c.hermite(key, t, span)
	case c.path == rotation:
		return slerp(c.value(key).Unit(), c.value(next).Unit(), t)
	}
	return geom.Quat{V: lerp(c.value(key).V, c.value(next).V, t)}
}

// hermite returns the cubic spline a fraction t of the way from a key to the next, which is span seconds later.
func (c *channel) hermite(key int, t, span float64) (sum geom.Quat) {
	left := 1 - t
	arrived := float64(t * t * (3 - (t + t)))
	// The key's value and tangent out are followed by the next one's tangent in and value.
	for i, weight := range [...]float64{1 - arrived, span * t * left * left, -span * t * t * left, arrived} {
		v := c.value(3*key + 1 + i)
		sum = geom.Quat{V: sum.V.Along(v.V, weight), W: sum.W + float64(v.W*weight)}
	}
	return sum
}
