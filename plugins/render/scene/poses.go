package scene

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/storage"
)

// A Pose is how one instance is bent, laid out as the GPU takes it: Blend of the way from the
// joints that start at From in Scene.Joints to those that start at To.
//
// A clip is sampled at most sampleRate times a second, as it is first needed, and all who play it share the samples. So an
// actor costs a few lookups, however many joints it has. Mixing matrices would shrink a limb between two poses that are
// far apart, so one that is fading gets joints of its own from its Rig, which last for one picture.
type Pose struct {
	From, To uint32
	Blend    float32
}

const (
	sampleRate = 60
	// maxSampled bounds the joints of the samples that are kept, and maxFading those that one picture works out for fades.
	maxSampled, maxFading = 1 << 19, 1 << 17
)

// clipSamples has what is known of one skin.
type clipSamples struct {
	spheres []sphere
	samples map[sampleKey]sample
}

type sampleKey struct{ clip, index int }

type sample struct {
	first uint32
	reach float32
}

// An actor is an instance with a skin, in one picture.
type actor struct {
	skin      *Skin
	animation Animation
	pose      Pose
	// reach is how far its vertices may be from its origin, before scaling.
	reach float32
}

// findActors asks what each instance with a skin is doing, and samples its clips.
func (s *Scene) findActors(frame *storage.Frame) {
	if s.sampled > maxSampled {
		s.sampled = 0
		for _, known := range s.clips {
			clear(known.samples)
		}
	}
	s.Joints, s.JointsKept, s.actors = s.Joints[:s.sampled], s.sampled, s.actors[:0]
	now := s.before.time + (s.now.time-s.before.time)*s.Picture.Progress
	for _, b := range s.sequence {
		mesh := s.Materials[b.Material].Mesh
		if mesh.Skin == nil {
			continue
		}
		if s.actorOf == nil {
			s.actorOf = make([]int32, len(s.Instances))
		}
		s.Each(b.Batch, func(column int, _ *Instance) {
			var a Animation
			if s.animator != nil {
				a = s.animator(Actor{mesh.Skin, frame, b.chunk.snapshot, column - int(b.chunk.columns.Start), now, s.now.time})
			}
			s.actorOf[column], s.actors = int32(len(s.actors)), append(s.actors, s.newActor(mesh, a))
		})
	}
	s.sampled = len(s.Joints)
}

func (s *Scene) newActor(mesh *Mesh, a Animation) actor {
	a.Moment, a.From = mesh.Skin.within(a.Moment), mesh.Skin.within(a.From)
	pose, reach := s.poseAt(mesh, a.Moment)
	if a.Fading > 0 {
		// This pose stands in if there are too many fades. A true one can swing wider than either of its ends.
		const swing = 1.5
		a.Fading = min(a.Fading, 1)
		from, fromReach := s.poseAt(mesh, a.From)
		pose, reach = Pose{pose.From, from.From, float32(a.Fading)}, max(reach, fromReach)*swing
	}
	return actor{mesh.Skin, a, pose, reach}
}

// within returns the nearest moment that the skin has.
func (skin *Skin) within(m Moment) Moment {
	switch {
	case m.Clip <= 0 || m.Clip >= len(skin.Lengths):
		return Moment{}
	case m.Seconds > 0:
		return Moment{m.Clip, min(m.Seconds, skin.Lengths[m.Clip])}
	}
	return Moment{Clip: m.Clip}
}

// poseAt returns a pose between the two samples that are around a moment, and how far it reaches.
func (s *Scene) poseAt(mesh *Mesh, m Moment) (_ Pose, reach float32) {
	known := s.clips[mesh]
	if known == nil {
		known = &clipSamples{jointSpheres(mesh), map[sampleKey]sample{}}
		s.clips[mesh] = known
	}
	var step, at float64
	if m.Seconds > 0 {
		length := mesh.Skin.Lengths[m.Clip]
		step = length / math.Ceil(length*sampleRate)
		at = m.Seconds / step
	}
	var ends [2]sample
	for i, index := range [...]float64{math.Floor(at), math.Ceil(at)} {
		key := sampleKey{m.Clip, int(index)}
		end, ok := known.samples[key]
		if !ok {
			end.first = s.addJoints(mesh.Skin, Animation{Moment: mesh.Skin.within(Moment{m.Clip, index * step})})
			end.reach = float32(reachOf(known.spheres, s.Joints[end.first:]))
			known.samples[key] = end
		}
		ends[i] = end
	}
	return Pose{ends[0].first, ends[1].first, float32(at - math.Floor(at))}, max(ends[0].reach, ends[1].reach)
}

func (s *Scene) addJoints(skin *Skin, a Animation) (first uint32) {
	first = uint32(len(s.Joints))
	s.Joints = slices.Grow(s.Joints, skin.Joints)[:len(s.Joints)+skin.Joints]
	skin.Rig.Pose(a, s.Joints[first:])
	return first
}

// listPoses gives each batch that has a skin the poses of its instances.
func (s *Scene) listPoses(batches []Batch) {
	for at := range batches {
		b := &batches[at]
		if b.Plane != nil || s.Materials[b.Material].Mesh.Skin == nil {
			continue
		}
		b.FirstPose = len(s.Poses)
		for _, column := range s.Order[b.First:b.End] {
			a := &s.actors[s.actorOf[column]]
			if a.animation.Fading > 0 && len(s.Joints)-s.sampled < maxFading {
				first := s.addJoints(a.skin, a.animation)
				a.pose, a.animation.Fading = Pose{From: first, To: first}, 0
			}
			s.Poses = append(s.Poses, a.pose)
		}
	}
}
