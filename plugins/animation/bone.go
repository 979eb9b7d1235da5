package animation

import (
	"errors"
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
	"github.com/tnxrun/tnx/systems/geom"
)

const boneDefinition = `
[component.CBone.fields]
Name = "name"
Scale = { type = "f32", default = 1 }
PosX = "f32"
PosY = "f32"
PosZ = "f32"
RotQx = "f32"
RotQy = "f32"
RotQz = "f32"
RotQw = { type = "f32", default = 1 }
`

// The fields of CBone. Its offset is laid out as CParent's is.
const boneNameRow, boneScaleRow, boneOffsetRow = 0, 1, 2

// A follower is an entity type with CBone and CParent. The plugin writes its offsets, and the engine does the rest.
type follower struct {
	entity       *schema.Entity
	stored       *storage.Type
	bone, offset []*storage.Row
	filter       storage.Filter
	// turned is the VisualRotation of a cosmetic type, which the engine leaves alone.
	turned []*storage.Row
}

// newFollower returns nil for a type that is not one.
func newFollower(app *framework.App, t *storage.Type) *follower {
	e := app.Definition(t)
	bone, parent := app.Rows(e, "Bone."), app.Rows(e, "Parent.")
	if bone == nil || parent == nil || app.Game().ParentComponent == nil {
		return nil
	}
	f := &follower{entity: e, stored: t, bone: bone, offset: parent[1:], filter: storage.Requiring(bone[0], parent[0])}
	if t.Cosmetic() {
		f.turned = app.VisualRotation(e)
	}
	return f
}

// followBones comes after the clips of the tick are settled.
func (p *Plugin) followBones() error {
	for _, f := range p.followers {
		if f == nil || f.stored.Cosmetic() && p.app.Redoing() {
			continue
		}
		for chunk := range f.stored.Chunks() {
			for lane := range chunk.Ticking().Lanes() {
				if err := p.follow(chunk.Entity(lane)); err != nil {
					return err
				}
			}
		}
	}
	for _, h := range p.newborn {
		if e, ok := p.app.Store().Lookup(h); ok {
			if err := p.follow(e); err != nil {
				return err
			}
		}
	}
	return nil
}

// follow moves an entity's offset to its bone, if it has one.
func (p *Plugin) follow(e storage.Entity) error {
	f := p.followers[e.Type().Index()]
	if f == nil || !f.filter.Passes(e) || !e.Alive() {
		return nil
	}
	name := storage.Name(e.Get(f.bone[boneNameRow]))
	parent, ok := p.app.Parent(e)
	if name == 0 || !ok {
		return nil
	}
	at, turn, err := p.placeBone(parent, p.app.Store().Text(name))
	if err != nil {
		d := diag.From(err)
		return diag.Errorf(f.entity.Pos, "%s cannot follow a bone: %s", f.entity.Name, d.Message).WithHint(d.Hint)
	}
	own, axes := f.bone[boneOffsetRow:], turn.Axes()
	at = at.Scale(e.Get(f.bone[boneScaleRow])).Add(axes.Apply(getVec(e, own)))
	turn = getQuat(e, own[3:]).Then(turn)
	err = errors.Join(set(e, f.offset, at.X, at.Y, at.Z), setQuat(e, f.offset[3:], turn))
	if f.turned != nil && e.Present(f.turned[0].Presence()) {
		err = errors.Join(err, setQuat(e, f.turned, turn.Then(p.drawnRotation(parent))))
	}
	return err
}

// placeBone returns where a bone of an entity's model is now, in the model's space.
func (p *Plugin) placeBone(e storage.Entity, name string) (at geom.Vec, turn geom.Quat, err error) {
	pl := p.playerOf(e)
	if pl == nil {
		return at, turn, errNoModel(p.app.Definition(e.Type()))
	}
	b := pl.read(e)
	c := pl.lookUp(&b)
	if c.source == nil {
		return at, turn, c.err
	}
	bone, err := c.source.findBone(name, pl.entity)
	if err != nil {
		return at, turn, err
	}
	if b.playing == 0 && c.err == nil { // Declared children spawn before their parent's first clip has started.
		b.settle(c.clip, p.clock())
	}
	f := pl.readFade(e, b.source)
	at, turn = c.source.skeleton.Place(bone, pose(&b, &f, instant{clock: p.clock()}, func(clip storage.Name) *clip {
		return pl.lookUp(&playback{source: b.source, clip: clip}).clip
	}))
	return at, turn, nil
}

func errNoModel(parent *schema.Entity) error {
	return diag.Errorf(diag.Pos{}, "its parent, %s, has no model's clips", parent.Name).
		WithHint("give the parent CAnimation, with a Source whose file is a .glb or a .gltf")
}

func (s *source) findBone(name string, owner *schema.Entity) (int, error) {
	if s.skeleton == nil {
		return 0, errNoModel(owner)
	}
	bone, ok := s.skeleton.Bones[name]
	if !ok {
		return 0, diag.Errorf(diag.Pos{}, "%s has no bone %.80q", s.skeleton.Paths[0], name).WithHint(diag.Suggest(name, slices.Sorted(maps.Keys(s.skeleton.Bones))))
	}
	return bone, nil
}

func (p *Plugin) drawnRotation(e storage.Entity) geom.Quat {
	for _, rows := range p.players[e.Type().Index()].rotations {
		if rows != nil && e.Present(rows[0].Presence()) {
			return getQuat(e, rows)
		}
	}
	return geom.Quat{W: 1}
}

func getVec(e storage.Entity, rows []*storage.Row) geom.Vec {
	return geom.Vec{X: e.Get(rows[0]), Y: e.Get(rows[1]), Z: e.Get(rows[2])}
}

func getQuat(e storage.Entity, rows []*storage.Row) geom.Quat {
	return geom.Quat{V: getVec(e, rows), W: e.Get(rows[3])}.Unit()
}

func setQuat(e storage.Entity, rows []*storage.Row, q geom.Quat) error {
	return set(e, rows, q.V.X, q.V.Y, q.V.Z, q.W)
}

// set writes the fields that differ, so that a child of a bone at rest costs no history.
func set(e storage.Entity, rows []*storage.Row, values ...float64) (err error) {
	for i, v := range values {
		if was := e.Get(rows[i]); was != float64(float32(v)) {
			err = errors.Join(err, e.Set(rows[i], v))
		}
	}
	return err
}
