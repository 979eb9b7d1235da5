package cli

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/png"
	"io"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/audio"
)

// A display is the window, which a build with the tag nowindow does not have.
type display interface {
	Run(ctx context.Context, play func(context.Context)) error
	show(world)
	Pace(ticks int) framework.Pace
	Idle()
	Serve() error
	Controls() framework.Controls
	Mixer() *audio.Mixer
	Tell(text string)
	Alarm(text string)
	Screenshot() (*image.RGBA, error)
}

// A look is how an exported game's window differs from tnxrun's.
type look struct {
	title, name string
	icon        image.Image
	noInspector bool
	onF10       func(*framework.App)
}

// findDisplay settles whether the run has a window. A replay needs none, so without a display
// it is only checked.
func (r *runner) findDisplay() (err error) {
	if r.headless {
		return nil
	}
	if r.game != nil && r.replay == "" {
		r.profile = cmp.Or(r.profile, r.defaultProfile())
		err = r.keepLog()
	}
	if err == nil {
		r.display, err = newDisplay(r.log, r.look())
	}
	switch {
	case err != nil && r.replay != "":
		return nil
	case err != nil:
		return err
	}
	r.profile = cmp.Or(r.profile, r.defaultProfile())
	if r.game != nil && !r.limited { // With --ticks, nobody may be there to close the report.
		r.reporter = startReporter(r.profile)
	}
	return nil
}

// present calls play, in the window if there is one.
func (r *runner) present(ctx context.Context, play func(context.Context) (result, error)) (res result, err error) {
	if r.display == nil {
		return play(ctx)
	}
	if failure := r.display.Run(ctx, func(ctx context.Context) { res, err = play(ctx) }); failure != nil {
		return nil, failure
	}
	return res, err
}

// takeScreenshot returns what --screenshot writes. A draw hook that fails does not cost the picture.
func (r *runner) takeScreenshot(w world) (write func(io.Writer) error, err error) {
	take := w.render.Screenshot
	if r.display != nil {
		take = r.display.Screenshot
	}
	picture, err := take()
	return func(to io.Writer) error {
		if picture == nil {
			return errors.New("there is no picture")
		}
		return png.Encode(to, picture)
	}, err
}
