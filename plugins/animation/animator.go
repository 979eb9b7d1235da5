package animation

import (
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/storage"
)

// An animator tells the renderer what each model is doing, from the fields in a frame. It belongs
// to the goroutine that draws, and uses only those parts of the plugin that loading has fixed.
type animator struct {
	plugin *Plugin
	// found has each clip with the index that the skin has for its name, or nil.
	found map[modelClipKey]*clip
}

// A modelClipKey is a clip, as one type plays it on one model. That need not be the file which the clip came from.
type modelClipKey struct {
	player       *player
	skin         *scene.Skin
	source, clip storage.Name
}

func (r *animator) animate(actor scene.Actor) scene.Animation {
	pl := r.plugin.players[actor.Chunk.Type().Index()]
	cell := func(row *storage.Row) uint32 { return actor.Chunk.Read(row)[actor.Lane] }
	if pl == nil || pl.rows[0].Presence() != nil && cell(pl.rows[0].Presence()) == 0 {
		return scene.Animation{}
	}
	var cells [rowCount]uint32
	for i := range cells {
		cells[i] = cell(pl.rows[i])
	}
	var b playback
	b.decode(&cells)
	f := decodeFade(b.source, func(row int) uint32 { return cell(pl.fadeRows[row]) })
	rate := float64(r.plugin.app.Game().Engine.TickRate)
	now := math.Round(actor.FrameTime * rate)
	at := instant{clock{uint32(int64(now)), rate}, now - float64(actor.Time*rate)}
	return pose(&b, &f, at, func(name storage.Name) *clip {
		key := modelClipKey{pl, actor.Skin, b.source, name}
		c, known := r.found[key]
		if !known {
			c = r.forModel(key, actor.Frame)
			r.found[key] = c
		}
		return c
	})
}

// forModel returns nil if there is nothing to play. The system reports a clip that its source lacks.
func (r *animator) forModel(key modelClipKey, frame *storage.Frame) *clip {
	pl, name := key.player, frame.Text(key.clip)
	s, err := r.plugin.findSource(frame.Text(key.source), pl.sourceMod, pl.entity.Mod)
	if err != nil || s.skeleton == nil || s.clips[name] == nil {
		return nil
	}
	c := *s.clips[name]
	c.inModel = slices.Index(key.skin.Clips, name)
	if c.inModel < 0 {
		r.plugin.app.Log().Warn().Str("entity", pl.entity.Name).Str("hint", diag.Suggest(name, key.skin.Clips[1:])).
			Msgf("the model in MeshRef.Mesh has no clip %.80q, so it is drawn at rest", name)
		return nil
	}
	return &c
}
