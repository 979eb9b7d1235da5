package window

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/window/internal/gl"
)

// A screen is the part of a Window that belongs to the main goroutine. It is the ebiten.Game.
type screen struct {
	*Window
	stop func()
	err  error

	shown    *Stage
	settings render.Settings
	// view is the game's part of the window, which keeps the shape of the settings.
	view     image.Rectangle
	density  float64
	renderer *gl.Renderer
	// picture is the scene. The renderer draws straight into it, if shared is set.
	picture *ebiten.Image
	shared  bool
	sprites sprites
	devices devices
}

// applyStage shows another game. It applies only the settings that differ, so that a reload leaves
// a resized window alone.
func (s *screen) applyStage(stage *Stage) {
	old := s.settings
	if s.shown != nil && s.shown.UI != nil && stage.UI != nil {
		stage.UI.Inherit(s.shown.UI)
	}
	s.shown, s.settings = stage, stage.Render.Settings()
	ebiten.SetWindowTitle(cmp.Or(s.Options.Title, s.settings.Title))
	if s.settings.Width != old.Width || s.settings.Height != old.Height {
		ebiten.SetWindowSize(s.settings.Width, s.settings.Height)
	}
	if s.settings.Fullscreen != old.Fullscreen {
		ebiten.SetFullscreen(s.settings.Fullscreen)
	}
}

// LayoutF asks Ebitengine for a screen of real pixels, whatever the monitor's scale.
func (s *screen) LayoutF(width, height float64) (float64, float64) {
	s.density = ebiten.Monitor().DeviceScaleFactor()
	size := realPixels(width, height, s.density)
	s.view = letterbox(size, image.Pt(s.settings.Width, s.settings.Height))
	return float64(size.X), float64(size.Y)
}

// Layout completes ebiten.Game. Ebitengine calls LayoutF in its place, with sizes that are not cut to whole numbers.
func (s *screen) Layout(width, height int) (int, int) {
	across, down := s.LayoutF(float64(width), float64(height))
	return int(across), int(down)
}

// realPixels rounds as Ebitengine does in sizing the window. If the two differed by a pixel, it
// would stretch the whole picture to fit, and blur it.
func realPixels(width, height, density float64) image.Point {
	return image.Pt(max(int(math.Round(width*density)), 1), max(int(math.Round(height*density)), 1))
}

func letterbox(outer, shape image.Point) image.Rectangle {
	scale := min(float64(outer.X)/float64(shape.X), float64(outer.Y)/float64(shape.Y))
	size := image.Pt(max(int(math.Round(float64(shape.X)*scale)), 1), max(int(math.Round(float64(shape.Y)*scale)), 1))
	return image.Rectangle{Max: size}.Add(outer.Sub(size).Div(2))
}

func (s *screen) Update() error {
	select {
	case <-s.finished:
		return ebiten.Termination
	default:
	}
	if ebiten.IsWindowBeingClosed() {
		s.stop()
	}
	if stage := s.stage.Load(); stage != s.shown {
		s.applyStage(stage)
	}
	s.poll()
	return s.err
}

func (s *screen) Draw(to *ebiten.Image) {
	var shot chan *image.RGBA
	if s.shown == s.stage.Load() {
		select {
		case shot = <-s.screenshots:
		default:
		}
	}
	if s.err == nil {
		s.err = s.drawScene(shot != nil)
	}
	if s.err == nil {
		s.compose(to)
	}
	if shot != nil {
		shot <- s.capture(to)
	}
	s.opened.Store(s.err == nil)
	s.wantsHUD.Store(true)
	s.wantsClient.Store(true)
}

// drawScene draws entities between their last two poses, unless it is to be exact.
func (s *screen) drawScene(exact bool) (err error) {
	if s.picture == nil || s.picture.Bounds().Size() != s.view.Size() {
		if err := s.resize(); err != nil {
			return err
		}
	}
	scene := s.shown.Render.Scene()
	started := exact && scene.Sync() || !exact && scene.SyncAt(time.Now())
	if !started && s.opened.Load() {
		return nil // A reload has not started yet, so the old game's last picture stays.
	}
	err = s.renderer.Draw(scene, gl.DrawOptions{Background: s.settings.Background, Smooth: s.settings.Smooth})
	if err == nil && !s.shared {
		s.picture.WritePixels(s.renderer.Pixels())
	}
	return err
}

func (s *screen) resize() (err error) {
	if s.picture != nil {
		s.picture.Deallocate()
	}
	s.picture = ebiten.NewImageWithOptions(image.Rectangle{Max: s.view.Size()}, &ebiten.NewImageOptions{Unmanaged: true})
	// Reading a pixel makes Ebitengine do all that it has queued, and bind this image.
	marker := [4]uint8{0x13, 0x57, 0x9b, 0xff}
	s.picture.Fill(color.RGBA{marker[0], marker[1], marker[2], marker[3]})
	s.picture.At(0, 0)
	if s.renderer == nil {
		s.renderer, err = gl.New(func(err error) {
			s.log.Warn().Err(err).Msg("the graphics driver reports a fault, so the picture may be wrong")
		})
		if err != nil {
			return err
		}
	}
	s.shared, err = s.renderer.Retarget(s.view.Size(), marker)
	s.log.Debug().Stringer("size", s.view.Size()).Bool("shared", s.shared).Msg("sized the picture")
	return err
}

func (s *screen) compose(to *ebiten.Image) {
	var place ebiten.DrawImageOptions
	place.GeoM.Translate(float64(s.view.Min.X), float64(s.view.Min.Y))
	place.Blend = ebiten.BlendCopy
	to.DrawImage(s.picture, &place)
	size := to.Bounds().Size()
	width, height := float64(size.X)/s.density, float64(size.Y)/s.density
	if o := s.overlay.Load(); o != nil {
		s.sprites.draw(to, o.hud, s.view, float64(s.view.Dx())/float64(s.settings.Width), s.settings.Smooth)
		if o.report != nil {
			s.sprites.draw(to, panels(o.report, width, height), to.Bounds(), s.density, true)
		}
	}
	if n := s.notice.Load(); n != nil && n.text != "" && (n.until.IsZero() || time.Now().Before(n.until)) {
		s.sprites.draw(to, banner(n, width, height), to.Bounds(), s.density, true)
	}
	s.sprites.endFrame()
}

func (s *screen) capture(from *ebiten.Image) *image.RGBA {
	if s.err != nil {
		return nil
	}
	view := s.view.Intersect(from.Bounds())
	picture := image.NewRGBA(image.Rectangle{Max: view.Size()})
	from.SubImage(view).(*ebiten.Image).ReadPixels(picture.Pix)
	return picture
}
