package physics_test

import (
	"slices"
	"testing"

	"github.com/tnxrun/tnx/storage"
)

const twoStacks = `floor() for x = 0, 5, 5 do for y = 0.5, 2.5 do box{ PosX = x, PosY = y } end end`

func TestSleepersWriteNothing(t *testing.T) {
	inBothModes(t, "", "", twoStacks, func(s *scene) {
		reader := s.Store().Reader()
		s.run(2, func() { reader.Pin(); reader.Acknowledge() })
		s.wantAwake(0)
		chunk, _ := s.bodies[0].Place()
		blocks := func() (cells []*uint32) {
			for _, row := range slices.Concat(s.rows(0, "Transform."), s.rows(0, "RigidBody.")) {
				cells = append(cells, &chunk.Read(row)[0])
			}
			return cells
		}
		before := blocks()
		s.run(1, func() {
			if !slices.Equal(blocks(), before) || reader.Pin().Chunks()[0].Dirty().Next(0) >= 0 {
				s.t.Fatalf("tick %d wrote to a sleeping world", s.Tick())
			}
		})
		s.set(6, "RigidBody.VelX", 1)
		s.run(s.Delta())
		for lane := range 4 {
			if reader.Pin().Chunks()[0].Flags(lane)&storage.Dirty != 0 {
				s.t.Errorf("body %d is dirty, and only another stack is awake", lane)
			}
		}
	})
}

func TestWhatWakesASleeper(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*scene)
		awake  int
		topY   float64 // of the first stack, a little later
	}{
		"nothing":            {func(*scene) {}, 0, 2.5},
		"an equal write":     {func(s *scene) { s.set(3, "RigidBody.VelY", 0) }, 0, 2.5},
		"a velocity":         {func(s *scene) { s.set(3, "RigidBody.VelY", 9.81) }, 3, 2.5 + gravity/2},
		"a gravity scale":    {func(s *scene) { s.set(3, "JoltBody.GravityScale", -1) }, 3, 2.5 + gravity/2},
		"a destroyed base":   {func(s *scene) { s.Store().Destroy(s.bodies[1]) }, 2, 1.5},
		"a moved base":       {func(s *scene) { s.set(1, "Transform.PosZ", 9) }, 3, 1.5},
		"a moved floor":      {func(s *scene) { s.set(0, "Transform.PosY", -1.5) }, 6, 1.5},
		"a floor on no mask": {func(s *scene) { s.set(0, "JoltBody.Mask", 0) }, 6, 2.5 - gravity/2},
		"a destroyed floor":  {func(s *scene) { s.Store().Destroy(s.bodies[0]) }, 6, 2.5 - gravity/2},
	} {
		inBothModes(t, name, "", twoStacks, func(s *scene) {
			s.run(2)
			c.change(s)
			s.run(s.Delta())
			s.wantAwake(c.awake)
			s.run(1 - s.Delta())
			s.near("the top", s.position(3).Y, c.topY, 0.06)
		})
	}
}

func TestOnlyTheGroundOrDampingStopsADrift(t *testing.T) {
	inBothModes(t, "", "gravity=0", `ball{ VelX = 1 / 64 } ball{ PosY = 5 } ball{ PosY = 9, VelX = 3, LinearDamping = 2 }`, func(s *scene) {
		s.run(4)
		s.wantAwake(1)
		s.near("x", s.position(0).X, 4.0/64, 1e-5)
	})
}
