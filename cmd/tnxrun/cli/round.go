package cli

import (
	"context"
	"errors"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
)

// A round is one way of playing the mods: as they are, as they are edited, or in a session.
type round interface {
	// play returns the world that it ends with, if there is one, which stays open until close.
	play(context.Context) (world, error)
	// close also returns the warnings that have been shown.
	close() (diag.List, error)
}

// conduct plays a round, in the window if there is one, writes the files that were asked for and reports how it went.
func (r *runner) conduct(ctx context.Context, game round) error {
	res, err := r.present(ctx, func(ctx context.Context) (result, error) {
		return r.withOutputs(func() (world, error) {
			w, err := game.play(ctx)
			if r.lastSession != nil {
				return r.lastSession.current, err
			}
			return w, err
		})
	})
	warnings, closeErr := game.close()
	if r.lastSession != nil {
		_, failure := r.lastSession.close()
		closeErr = errors.Join(closeErr, failure)
	}
	return r.printOutcome(res, warnings, errors.Join(err, closeErr))
}

// A plainRun plays the mods as they were when they loaded.
type plainRun struct {
	*runner
	mods    []string
	current world
}

func (r *runner) newPlainRun(mods []string) (*plainRun, error) {
	w, err := r.newWorld(mods)
	if err != nil {
		return nil, err
	}
	r.show(w.Warnings())
	return &plainRun{r, mods, w}, nil
}

func (p *plainRun) play(ctx context.Context) (world, error) {
	err := p.start()
	if err == nil {
		err = p.runWorlds(ctx, p, &p.current)
	}
	return p.current, err
}

func (p *plainRun) start() error {
	if err := p.current.Start(); err != nil {
		return err
	}
	p.limitToReplay(p.current)
	if p.display != nil {
		p.display.show(p.current)
	}
	return nil
}

func (p *plainRun) run(ctx context.Context, pace framework.Pace) error {
	return p.current.Run(ctx, pace)
}

func (p *plainRun) named() []string { return p.mods }

func (p *plainRun) adopt(next world) error {
	former := p.current
	p.current = next
	p.show(next.Warnings())
	err := p.start()
	if failure := former.Close(); failure != nil {
		p.log.Warn().Msg(failure.Error())
	}
	return err
}

func (p *plainRun) close() (diag.List, error) { return p.current.Warnings(), p.current.Close() }
