package render

import (
	"maps"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

var cameraKeys = map[string]string{
	"follow":          "the entity type whose first entity the view follows",
	"dead_zone":       "[x, y, z], the size of the box in which the entity moves without the view",
	"offset":          "[x, y, z], from the entity to the middle of the view",
	"smoothing":       "the seconds that the view lags by",
	"distance":        "how far back the camera is",
	"bounds":          `"map", or { left, right, bottom, top, back, front }, which the view keeps inside`,
	"pixels_per_unit": "the grid of pixel art that the view keeps to",
	"projection":      `"orthographic" or "perspective"`,
	"size":            "the full height of an orthographic view",
	"fov":             "the vertical angle of a perspective view, in degrees",
	"near":            "the least distance that is seen",
	"far":             "the greatest distance that is seen",
	"yaw":             "the turn about Y, in radians",
	"pitch":           "the turn upwards, in radians",
	"roll":            "the turn about the line of sight, in radians",
}

// offerCameraTable adds [camera], which sets the view up without a client script, and lets the simulation shake it.
func (p *Plugin) offerCameraTable(r *framework.Registry) {
	properties := map[string]any{}
	for key, doc := range cameraKeys {
		properties[key] = map[string]any{"description": doc}
	}
	var followed *schema.Entity
	var named diag.Pos
	var bounds framework.Node
	r.Feature(framework.Feature{
		Table:  "camera",
		Schema: map[string]any{"type": "object", "description": "a view that follows an entity", "additionalProperties": false, "properties": properties},
		Read: func(m *schema.Mod, table framework.Node) {
			keys := table.Fields("[camera]", slices.Sorted(maps.Keys(cameraKeys))...)
			p.readCamera(keys)
			if keys["bounds"].Value() != nil {
				bounds = keys["bounds"]
			}
			if name, ok := keys["follow"].Text(); ok {
				var err error
				followed, err = m.Entity(name)
				named = keys["follow"].Pos()
				if err != nil {
					keys["follow"].Report(err)
				}
			}
		},
		Enable: func() {
			r.Function(p.shakeFunction())
			shakes := &p.rig.shakes
			shakes.Show, shakes.Repeat, shakes.Retract = p.rig.shake.add, func(_, _ shake) {}, func(shake) {}
			shakes.Attach(r)
			r.OnLoad(func(app *framework.App) error { // Only now are all the maps known.
				if word, ok := bounds.Value().(string); ok {
					if err := p.rig.follower.boundByMap(word, app.Game()); err != nil {
						return asset.Place(err, bounds.Pos())
					}
				}
				return p.startCamera(followed, named)
			})
		},
	})
}

func (p *Plugin) startCamera(followed *schema.Entity, named diag.Pos) error {
	if p.camera != nil {
		p.camera.z = p.rig.follower.distance
		p.rig.declared.camera = new(*p.camera)
		p.scene.SetView(new(p.camera.view()), true)
	}
	if followed != nil {
		p.rig.follower.followType(p.app, followed)
	}
	p.rig.declared.follower = p.rig.follower
	for _, t := range p.rig.follower.types {
		if e := p.app.Definition(t); !hasPosition(p.app, e) && !e.Broken {
			return diag.Errorf(named, "%s has no position to follow", e.Name).WithHint("give it CTransform")
		}
	}
	return nil
}

// readCamera takes one mod's keys. With none, the view is left to the camera entities.
func (p *Plugin) readCamera(keys map[string]framework.Node) {
	if len(keys) == 0 {
		return
	}
	if p.camera == nil {
		p.camera = &clientCamera{lens: defaultLens}
		p.camera.lens.Orthographic = true
	}
	f := &p.rig.follower
	for _, n := range append(f.numbers(), p.camera.numbers()...) {
		if v, ok := keys[n.name].Number(n.lowest, n.highest); ok {
			*n.value = v
		}
	}
	if name, ok := keys["projection"].Text(); ok {
		p.camera.lens.Orthographic = name == orthographic
		if name != orthographic && name != perspective {
			keys["projection"].Report(diag.Errorf(diag.Pos{}, "there is no projection %.40q", name).WithHint(diag.Suggest(name, []string{perspective, orthographic})))
		}
	}
	f.offset, f.deadZone = TOMLVector(keys["offset"], f.offset), TOMLVector(keys["dead_zone"], f.deadZone).Abs()
	n := keys["bounds"]
	if _, isWord := n.Value().(string); !isWord && n.Value() != nil {
		sides := n.Fields("bounds", boundKeys...)
		ordered := f.setBounds(func(key string, fallback float64) float64 {
			if v, ok := sides[key].Number(-farthest, farthest); ok {
				return v
			}
			return fallback
		})
		if !ordered {
			n.Report(diag.Errorf(diag.Pos{}, boundsOrder).WithHint("Y is up, so a map that starts at the origin has top = 0 and a negative bottom"))
		}
	}
}
