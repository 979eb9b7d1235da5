// Package window shows a game, and gives it the keyboard, the mouse, gamepads and a speaker.
// It is the only package that imports Ebitengine.
//
// The game ticks on a goroutine of its own, and never waits for a picture:
//
//	logic   ── frames, HUD, inspector's report ──▶  main goroutine
//	        ◀── input.Feed, inspector's commands ──
package window

import (
	"cmp"
	"context"
	"image"
	"os"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/rs/zerolog"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/audio"
	"github.com/tnxrun/tnx/plugins/input"
	"github.com/tnxrun/tnx/plugins/render"
	"github.com/tnxrun/tnx/plugins/ui"
	"github.com/tnxrun/tnx/plugins/window/internal/gl"
)

// players is how many can play in one window. The first has the keyboard and the mouse, and
// each has one gamepad.
const players = 4

// A Stage is a game to show.
type Stage struct {
	App *framework.App
	// Render must be Watched.
	Render *render.Plugin
	// Input is nil if the game takes none from the window, as in a replay.
	Input *input.Plugin
	// UI, unless it is nil, gets the devices first.
	UI *ui.UI
}

// Options makes a window a finished game's own. The zero value is tnxrun's.
type Options struct {
	// Title takes the place of the one in [window], and Name is what the desktop groups the game's windows by.
	Title, Name string
	Icon        image.Image
	// NoInspector leaves F1 to the game.
	NoInspector bool
	// OnF10, if set, is called between ticks with the staged game when that key is pressed.
	OnF10 func(*framework.App)
}

// A Window is made once in a process. Call Run on the main goroutine, and the other methods from
// the function that it is given.
type Window struct {
	// Options may be set before Run.
	Options Options

	log   zerolog.Logger
	mixer audio.Mixer
	feeds [players]input.Feed

	stage atomic.Pointer[Stage]
	// staged is closed by the first Show, finished when the game ends, and closed when the window is.
	staged, finished, closed chan struct{}
	// opened is set once the first frame is on the screen, and wantsHUD by every frame.
	opened, wantsHUD atomic.Bool
	// wantsClient is set by every frame too.
	wantsClient atomic.Bool
	overlay     atomic.Pointer[overlay]
	notice      atomic.Pointer[notice]
	commands    chan command
	screenshots chan chan *image.RGBA

	logicState
}

// New fails if there is no display.
func New(log zerolog.Logger) (*Window, error) {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return nil, diag.Errorf(diag.Pos{}, "cannot open a window: there is no display, since DISPLAY is not set").WithHint(headlessHint)
	}
	return &Window{
		log: log, staged: make(chan struct{}), finished: make(chan struct{}), closed: make(chan struct{}),
		commands: make(chan command, 64), screenshots: make(chan chan *image.RGBA),
	}, nil
}

const headlessHint = "add --headless to run without a window, and --screenshot FILE to see the last frame"

// Mixer returns what the speaker plays, for each App's audio plugin.
func (w *Window) Mixer() *audio.Mixer { return &w.mixer }

// Run calls play on a new goroutine, and shows what that stages until it returns. Closing the
// window ends play's context, as does a failure of the window, which is the error.
func (w *Window) Run(ctx context.Context, play func(context.Context)) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		defer close(w.finished)
		play(ctx)
	}()
	select {
	case <-w.finished:
		return nil
	case <-w.staged:
	}
	go w.sound()
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	if w.Options.Icon != nil {
		ebiten.SetWindowIcon([]image.Image{w.Options.Icon})
	}
	name := cmp.Or(w.Options.Name, "tnx")
	ebiten.SetTPS(ebiten.SyncWithFPS)
	s := &screen{Window: w, stop: stop}
	s.sprites.onFull = sync.OnceFunc(func() {
		w.log.Warn().Msgf("the HUD's images and glyphs take more than %d MB, so some are left out", maxBytes>>20)
	})
	s.applyStage(w.stage.Load())
	// Without SingleThread, the context is not current where Draw runs.
	err = ebiten.RunGameWithOptions(s, &ebiten.RunGameOptions{
		GraphicsLibrary: ebiten.GraphicsLibraryOpenGL, SingleThread: true, X11ClassName: name, X11InstanceName: name,
	})
	close(w.closed)
	stop()
	<-w.finished
	switch {
	case s.err != nil:
		return diag.Errorf(diag.Pos{}, "cannot draw in the window: %v", s.err).WithHint("update the graphics driver, or " + headlessHint)
	case err != nil:
		d := diag.Errorf(diag.Pos{}, "cannot open a window: %v", err).WithHint(headlessHint)
		d.Notes = []string{"it needs a display, and " + gl.Needed}
		return d
	}
	return nil
}
