package physics

import (
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// A jointSet is every joint in the store, decoded, with the records that App.State keeps for them.
// Whatever it does follows from comparing a joint's fields and bodies with its record, so it may
// look at a joint that has not changed as often as it likes.
type jointSet struct {
	// enabled is set if the game has the built-in CJoint.
	enabled bool
	types   []*jointType
	bodies  *mirror
	table   *state.Table
	// loaded is set while the joints come from the store and the table as they are now.
	loaded bool
	// all is in the order of the entities. waiting has those that must be looked at again in the next step.
	all, waiting []*joint
	// reordered is set when all is out of date, and relinked when the bodies' lists of joints are.
	reordered, relinked bool
	// joined has the bodies that have such a list.
	joined []*body
	// broke has this step's breaks.
	broke   []jointBreak
	onBreak framework.Hook
	buffer  []byte
}

type jointChunk struct {
	chunk *storage.Chunk
	// version is the chunk's when the joints last matched it.
	version uint64
	joints  []*joint // by lane
}

type jointBreak struct {
	handle        storage.Handle
	force, torque float64
}

// declare adds the hook, and the check of spawns.
func (s *jointSet) declare(r *framework.Registry) {
	s.onBreak = framework.Hook{
		Name: "on_joint_break", Doc: "this entity's joint has broken, or one of its bodies has been destroyed.",
		Params: []framework.Param{{Name: "force", Type: "number"}, {Name: "torque", Type: "number"}},
	}
	r.Hook(&s.onBreak)
	r.OnSpawn(s.checkSpawn)
}

// open finds the types, and returns their faults.
func (s *jointSet) open(app *framework.App, bodies *mirror) (faults diag.List) {
	if !s.enabled {
		return nil
	}
	component, err := app.Game().Builtin.Component("Joint")
	if err != nil {
		return diag.List{diag.From(err)}
	}
	for _, t := range app.Store().Types() {
		if t.Row(framework.FieldID(component.Fields[0])) != nil {
			k := newJointType(app, t, component)
			s.types, faults = append(s.types, k), k.check(faults, app, bodies, component)
		}
	}
	if s.used() {
		s.bodies, s.table = bodies, app.State("physics.joints", false)
	}
	return faults
}

// used reports whether any type has CJoint.
func (s *jointSet) used() bool { return len(s.types) > 0 }

// update brings the joints up to date for a step, and wakes the bodies of those that have changed.
func (s *jointSet) update(mem *memory, awake *awakeSet) error {
	if !s.used() {
		return nil
	}
	s.broke = s.broke[:0]
	wake := func(j *jointRecord) {
		for _, h := range j.holds {
			if b := mem.find(h); h != 0 && b.movable() {
				awake.wake(b)
			}
		}
	}
	if s.loaded {
		s.sync(wake)
	} else if err := s.load(wake); err != nil {
		return err
	}
	if s.reordered {
		s.reorder()
	}
	if s.bodies.lostJoined {
		s.waiting, s.bodies.lostJoined = append(s.waiting[:0], s.all...), false
	}
	slices.SortFunc(s.waiting, func(p, q *joint) int { return storage.Compare(p.entity(), q.entity()) })
	still := s.waiting[:0]
	for _, j := range slices.Compact(s.waiting) {
		before := j.jointRecord
		waits, err := s.connect(j)
		if err != nil {
			return s.locate(j, err)
		}
		if j.jointRecord != before {
			wake(&before)
			wake(&j.jointRecord)
			s.save(j)
		}
		if waits {
			still = append(still, j)
		}
	}
	s.waiting = still
	if s.relinked {
		s.relink()
	}
	return nil
}

func (s *jointSet) locate(j *joint, err error) error {
	return s.bodies.locateEntity(j.typ.Entity, j.handle, diag.From(err))
}

// connect finds a joint's bodies, and makes it if it is new or has been redefined. It reports whether it
// waits for a body that does not take part yet.
func (s *jointSet) connect(j *joint) (waits bool, err error) {
	v := &j.values
	if d := j.typ.checkValues(v, s.bodies); d != nil {
		return false, d
	}
	var ends [2]*body
	fields, _ := j.sides()
	lost, absent := false, false
	for i, f := range fields {
		if v[f] != 0 {
			b := s.bodies.find(storage.Handle(v[f]))
			ends[i], lost, absent, waits = b, lost || b == nil, absent || b != nil && b.absent, waits || b != nil && b.page == nil
		}
	}
	madeFrom := hashOf(v[:jointMin])
	switch {
	case v[jointBroken] != 0 || ends == [2]*body{} && !lost:
		s.release(j)
		return false, nil
	case lost:
		return false, s.snap(j, 0, 0)
	case madeFrom != j.madeFrom && absent:
		s.release(j)
		return true, nil
	case madeFrom != j.madeFrom:
		j.fasten(ends)
		j.madeFrom, err = madeFrom, j.report(0, 0)
	}
	j.settings = hashOf(v[jointMin:])
	if waits {
		ends = [2]*body{}
	}
	s.hold(j, ends)
	return waits, err
}

func (s *jointSet) hold(j *joint, ends [2]*body) {
	s.relinked, j.ends, j.holds = s.relinked || ends != j.ends, ends, [2]storage.Handle{}
	for i, b := range ends {
		if b != nil {
			j.holds[i] = b.handle
		}
	}
}

// release lets the bodies go. If the joint ever holds again, it is made anew.
func (s *jointSet) release(j *joint) {
	s.hold(j, [2]*body{})
	j.madeFrom, j.settings = 0, 0
}

// snap breaks a joint.
func (s *jointSet) snap(j *joint, force, torque float64) error {
	j.values[jointBroken], s.broke = 1, append(s.broke, jointBreak{j.handle, force, torque})
	s.release(j)
	return j.report(force, torque)
}

// relink gives each body the list of the joints that hold it.
func (s *jointSet) relink() {
	for _, b := range s.joined {
		b.joints = nil
	}
	clear(s.joined)
	s.joined, s.relinked = s.joined[:0], false
	for _, j := range s.all {
		for _, b := range j.ends {
			if b == nil {
				continue
			}
			if b.joints == nil {
				s.joined = append(s.joined, b)
			}
			b.joints = append(b.joints, j)
		}
	}
}

// store keeps the results of the joints that this step has solved.
func (s *jointSet) store(solved []*joint) error {
	for _, j := range solved {
		c := &j.constraint
		unchanged := j.chunk.version == j.chunk.chunk.Version()
		j.state = c.JointState
		var err error
		if c.Broken {
			err = s.snap(j, c.Force, c.Torque)
		} else {
			err = j.report(c.Force, c.Torque)
		}
		if err != nil {
			return s.locate(j, diag.Errorf(diag.Pos{}, "the joint of %s cannot be computed: %v", j.typ.Name, err).WithHint("look for an extreme mass, size or force"))
		}
		s.save(j)
		if unchanged {
			j.chunk.version = j.chunk.chunk.Version()
		}
	}
	return nil
}

// dispatch calls the hooks of the joints that have broken.
func (s *jointSet) dispatch() error {
	for _, b := range s.broke {
		if e, exists := s.bodies.app.Store().Lookup(b.handle); exists {
			if err := s.onBreak.Call(e, state.Number(b.force), state.Number(b.torque)); err != nil {
				return err
			}
		}
	}
	return nil
}
