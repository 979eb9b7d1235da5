// Package render says what a game looks like: the [window] table, meshes and textures, the
// draw hook and tnx.hud. It needs no display. The plugin window shows it on the GPU, and
// [Plugin.Screenshot] draws the same frame in software.
package render

import (
	"errors"
	"image"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/plugins/render/hud"
	"github.com/tnxrun/tnx/plugins/render/internal/formats"
	"github.com/tnxrun/tnx/plugins/render/internal/raster"
	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/storage"
)

// Plugin adds all that is drawn. The zero value checks the mods' assets and never draws, and
// so costs a server nothing.
type Plugin struct {
	// Watched takes the store's one Reader, which a window or a screenshot needs.
	Watched bool

	app      *framework.App
	settings Settings
	meshes   *formats.MeshLibrary
	heights  *asset.Library[*scene.Mesh]
	images   *asset.Library[*scene.Image]
	fonts    *asset.Library[*hud.Font]
	// namedMeshes has every [mesh.NAME], in load order.
	namedMeshes []namedMesh
	// added has the images that other plugins have made.
	added map[string]*scene.Image
	// usedFonts has the path of each font that a script has drawn with.
	usedFonts map[*hud.Font]string
	// namedBy has the mod that wrote each name of an asset in TOML.
	namedBy map[assetUse]*schema.Mod
	scene   *scene.Scene
	// warnings counts the assets that were not found, on the renderer's goroutine.
	warnings int

	// camera is nil until a client script sets one.
	camera *clientCamera
	rig    rig
	// lights is nil without [lighting].
	lights *lights

	jumps jumps
	// jumped has the entities that have been teleported since the scene's last frame.
	jumped []storage.Handle

	draw framework.Hook
	// list is what the draw hooks have asked for so far, and textBytes the length of its texts.
	list      hud.List
	textBytes int
	// outline is the length of its shapes.
	outline  float64
	clips    clips
	overlays []func(hud.List) hud.List
	// drawing is set while they run, and view is the projection if one of them has needed it.
	drawing bool
	view    *scene.Projection
}

// Name returns "render".
func (*Plugin) Name() string { return "render" }

// Build claims [window], and adds the draw hook and the script functions.
func (p *Plugin) Build(r *framework.Registry) error {
	p.settings, p.added = defaultSettings, map[string]*scene.Image{}
	r.Table("window", func(_ *schema.Mod, table framework.Node) { p.settings.read(table) })
	r.DescribeTable("window", settingsSchema())
	p.draw = framework.Hook{Name: "draw", Main: true, ReadOnly: true, Doc: "draws the HUD, and cannot change anything."}
	r.Hook(&p.draw)
	for _, f := range p.functions() {
		r.Function(f)
	}
	r.Feature(framework.Feature{Enable: func() {
		for _, f := range append(p.shapeFunctions(), p.teleportFunction()) {
			r.Function(f)
		}
		for _, f := range p.cameraFunctions() {
			r.ClientFunction(f)
		}
	}})
	r.OnPublish(p.cutJumps)
	r.OnRewind(func() { p.jumps.rewind(p.app.Store().Tick()) })
	p.attachRig(r)
	p.offerLighting(r)
	r.Feature(framework.Feature{Table: "mesh", Schema: meshSchema(), Read: p.readMeshes})
	r.OnLiteral(p.preload)
	r.OnLoad(func(app *framework.App) error {
		game := app.Game()
		p.app, p.meshes, p.images = app, formats.NewMeshLibrary(game), asset.NewLibrary(game, formats.Images)
		p.fonts, p.usedFonts = asset.NewLibrary(game, fontFormat), map[*hud.Font]string{}
		p.heights = asset.NewLibrary(game, formats.HeightMeshes)
		p.settings.defaultTitle(game)
		p.scene = scene.New(r, app, scene.Options{
			Aspect: float64(p.settings.Width) / float64(p.settings.Height), Watched: p.Watched, Assets: p.findAssets,
			Lighting: p.lights.load(app, &p.settings),
		})
		if faults := slices.Concat(p.defineMeshes(), p.checkDefinitions()); len(faults) > 0 {
			return faults
		}
		return nil
	})
	return nil
}

// Settings returns the mods' [window] table, once the App is loaded.
func (p *Plugin) Settings() Settings { return p.settings }

// Scene returns what a window draws, once the App is loaded. It has frames only if the plugin is Watched.
func (p *Plugin) Scene() *scene.Scene { return p.scene }

// Image returns a mod's image by its path, once the App is loaded. It is decoded only once.
func (p *Plugin) Image(m *schema.Mod, path string) (*scene.Image, error) {
	return p.images.Find(m, path)
}

// DecodeImage reads an image that has no file of its own, in the same formats and within the same limits.
func DecodeImage(data []byte) (*scene.Image, error) { return formats.DecodeImage(data) }

// HUD runs the draw hooks, and returns what they drew. Call it between ticks. The list is the
// caller's to keep, and may be handed to another goroutine.
func (p *Plugin) HUD() (hud.List, error) {
	p.beginHUD()
	err := p.draw.Call(storage.Entity{})
	p.drawing, p.view = false, nil
	for _, draw := range p.overlays {
		p.list = draw(p.list)
	}
	p.logFontFaults()
	return p.list, err
}

// Overlay adds a function that appends to each HUD, after the draw hooks.
func (p *Plugin) Overlay(draw func(hud.List) hud.List) { p.overlays = append(p.overlays, draw) }

// beginHUD starts a new list, since the window may still be drawing the last. It will be about as long.
func (p *Plugin) beginHUD() {
	p.list, p.textBytes, p.drawing = slices.Grow(hud.List(nil), len(p.list)+len(p.list)/8), 0, true
	p.outline, p.clips = 0, clips{}
}

// Screenshot draws the last tick and its HUD, at the size of the [Settings]. Call it between ticks,
// on a Watched plugin that no window is showing. If a draw hook fails, the picture comes with its error.
func (p *Plugin) Screenshot() (*image.RGBA, error) {
	if !p.scene.Sync() {
		return nil, errors.New("render: a screenshot needs a plugin that is Watched, and a game that has started")
	}
	canvas := raster.New(image.Pt(p.settings.Width, p.settings.Height), p.scene.Picture.Background(p.settings.Background))
	canvas.Smooth = p.settings.Smooth
	canvas.Scene(p.scene)
	list, err := p.HUD()
	canvas.HUD(list)
	return canvas.RGBA, err
}
