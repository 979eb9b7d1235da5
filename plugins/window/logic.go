package window

import (
	"errors"
	"image"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/inspector"
	"github.com/tnxrun/tnx/plugins/render/hud"
	"github.com/tnxrun/tnx/storage"
)

// A logicState is the part of a Window that belongs to the logic goroutine.
type logicState struct {
	inspector inspector.Inspector
	// inspecting is set while the panel is open, and stepping when one new tick has been asked for.
	inspecting, stepping bool
	// drawAt is the soonest that the draw hooks run again.
	drawAt time.Time
}

// A command is what a key or a click asks of the inspector.
type command func(*logicState) error

// An overlay is what the logic goroutine has made to go over the scene.
type overlay struct {
	hud hud.List
	// report is nil unless the inspector is open.
	report *inspector.Report
}

// A notice is a message from the runner.
type notice struct {
	text string
	// until is zero for a fault, which stays until the next notice.
	until time.Time
}

// Show puts a game in the window, in place of any other. It need not have started.
func (w *Window) Show(s Stage) {
	w.inspector.Attach(s.App)
	w.paceClient(s.App)
	w.drawAt = time.Time{}
	w.wantsHUD.Store(true)
	if w.stage.Swap(&s) == nil {
		close(w.staged)
	}
}

// Tell shows a message for a moment. An empty one only clears the last.
func (w *Window) Tell(text string) { w.notice.Store(&notice{text, time.Now().Add(2 * time.Second)}) }

// Alarm shows a fault until the next message.
func (w *Window) Alarm(text string) { w.notice.Store(&notice{text: text}) }

// Pace returns the pace at which to run the staged game, for a number of ticks or with -1 for ever.
func (w *Window) Pace(ticks int) framework.Pace {
	return framework.Pace{Ticks: ticks, RealTime: true, BeforeTick: w.beforeTick}
}

// beforeTick runs the inspector's commands, draws the HUD if it is due, and gives the game its
// input. It reports whether the tick should run.
func (w *Window) beforeTick() (run bool, err error) {
	err = w.Serve()
	stage := w.stage.Load()
	run, w.stepping = w.opened.Load() && (!w.inspector.Held || w.stepping), false
	w.mixer.Pause(w.inspector.Held)
	for i := 0; i < players && err == nil && stage.Input != nil; i++ {
		if run {
			err = w.feeds[i].Give(stage.App, framework.Player(i+1))
		} else if w.inspector.Held {
			w.feeds[i].Skip()
		}
	}
	return run, err
}

// Idle keeps the inspector working while an error has halted the game. It runs no draw hook,
// since one of those may be the cause.
func (w *Window) Idle() {
	if err := w.runCommands(); err != nil {
		w.Alarm(err.Error())
	}
	w.mixer.Pause(true)
	for i := range w.feeds {
		w.feeds[i].Skip()
	}
	var last hud.List
	if o := w.overlay.Load(); o != nil {
		last = o.hud
	}
	w.publishOverlay(last)
}

func (w *Window) runCommands() (err error) {
	for len(w.commands) > 0 && err == nil {
		err = (<-w.commands)(&w.logicState)
	}
	return err
}

// drawHUD runs the draw hooks. Slow ones run less often, so that they do not slow the game.
func (w *Window) drawHUD() error {
	const restPerDraw = 3
	began := time.Now()
	list, err := w.stage.Load().Render.HUD()
	w.inspector.Drawing = time.Since(began)
	w.drawAt = time.Now().Add(restPerDraw * w.inspector.Drawing)
	w.publishOverlay(list)
	return err
}

func (w *Window) publishOverlay(list hud.List) {
	o := overlay{hud: list}
	if w.inspecting {
		o.report = new(w.inspector.Report())
	}
	w.overlay.Store(&o)
}

// Screenshot returns the game's part of the window as the last tick left it. If a draw hook fails,
// the picture comes with its error.
func (w *Window) Screenshot() (*image.RGBA, error) {
	err, reply := w.drawHUD(), make(chan *image.RGBA, 1)
	select {
	case w.screenshots <- reply:
		if picture := <-reply; picture != nil {
			return picture, err
		}
	case <-w.closed:
	}
	return nil, errors.New("there is no window to take a screenshot of")
}

// pressF10 acts on the game that is staged by now, since an earlier one has been closed.
func (w *Window) pressF10(*logicState) error {
	if w.Options.OnF10 != nil {
		w.Options.OnF10(w.stage.Load().App)
	}
	return nil
}

func (l *logicState) toggleInspector() error {
	l.inspecting = !l.inspecting
	if !l.inspecting {
		l.inspector.Resume()
		l.inspector.Hide()
	}
	return nil
}

func (l *logicState) toggleHold() error {
	if l.inspector.Held {
		l.inspector.Resume()
	} else {
		l.inspector.Hold()
	}
	return nil
}

func (l *logicState) stepBack() error { return l.inspector.Scrub(-1) }

func (l *logicState) stepForward() error {
	l.stepping = !l.inspector.InPast()
	return l.inspector.Scrub(1)
}

func selectEntity(entity storage.Handle) command {
	return func(l *logicState) error {
		l.inspector.Selected = entity
		return nil
	}
}
