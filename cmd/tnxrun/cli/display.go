package cli

import (
	"context"
	"errors"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"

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

// findDisplay settles whether the run has a window. A replay needs none, so without a display
// it is only checked.
func (r *runner) findDisplay() (err error) {
	if r.headless {
		return nil
	}
	r.display, err = newDisplay(r.log)
	if err != nil && r.replay != "" {
		return nil
	}
	if dir, missing := os.UserConfigDir(); err == nil && missing == nil && r.profile == "" {
		r.profile = filepath.Join(dir, "tnx", "profiles")
	}
	return err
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
