package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/atomicfile"
)

type runResult struct {
	outcome
	Ticks       int64         `json:"ticks"`
	Entities    int           `json:"entities"`
	Checksum    string        `json:"checksum"`
	SIMD        string        `json:"simd"`
	Workers     int           `json:"workers"`
	Interrupted bool          `json:"interrupted"`
	TickNS      tickTimes     `json:"tick_ns"`
	Stats       *stats        `json:"stats,omitempty"`
	Replay      *replayResult `json:"replay,omitempty"`
	Net         *netResult    `json:"net,omitempty"`
}

type tickTimes struct {
	Mean time.Duration `json:"mean"`
	P50  time.Duration `json:"p50"`
	P99  time.Duration `json:"p99"`
	Max  time.Duration `json:"max"`
}

func (r *runner) run(mods []string) error {
	ctx, stop := r.catchSignals()
	defer stop()
	noDisplay := r.findDisplay()
	r.openLocalFiles()
	r.openLobby()
	r.drawing = r.display != nil || r.screenshot != ""
	if noDisplay != nil { // Faults of the mods come first, since they would matter anywhere.
		return r.withWorld(mods, func(world) (result, error) { return nil, noDisplay })
	}
	game, err := r.newLocalRound(mods)
	if err != nil {
		return r.printOutcome(nil, nil, err)
	}
	return r.conduct(ctx, game)
}

func (r *runner) newLocalRound(mods []string) (round, error) {
	if r.watch || r.game == nil && r.display != nil && r.record == "" && r.replay == "" {
		return r.newWatchedRun(mods)
	}
	return r.newPlainRun(mods)
}

// catchSignals returns a context that an interrupt ends. Call it first, so that an early one is not lost while the mods load.
func (r *runner) catchSignals() (_ context.Context, release func()) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// A second interrupt ends the process at once, but not an echo of the first: timeout
	// and go run each pass on a signal that the whole group has had.
	context.AfterFunc(ctx, func() { time.AfterFunc(500*time.Millisecond, stop) })
	// A closed pipe on standard error must not cost the files that were asked for.
	broken := make(chan os.Signal, 1)
	signal.Notify(broken, syscall.SIGPIPE)
	r.interrupted = func() bool { return ctx.Err() != nil }
	return ctx, func() {
		signal.Stop(broken)
		stop()
	}
}

// withOutputs calls play, then writes and describes the world that it ends with.
func (r *runner) withOutputs(play func() (world, error)) (result, error) {
	var picture func(io.Writer) error
	luaProfile := r.luaProfileOutput()
	outputs := []*output{
		{name: r.save, content: world.Save}, {name: r.record, content: world.SaveReplay}, {name: r.dump, content: world.dump},
		{name: r.screenshot, content: func(_ world, to io.Writer) error { return picture(to) }}, luaProfile,
	}
	// Find out now, and not after the run, that its result cannot be kept.
	for _, o := range outputs {
		if err := o.create(); err != nil {
			return nil, err
		}
		defer o.file.Abandon()
	}
	w, err := play()
	if w.App == nil {
		return nil, err
	}
	if w.Tick() < 0 { // There is no world to write, but on_start may have failed by taking too long.
		return nil, errors.Join(err, luaProfile.commit(w))
	}
	// A failed tick was discarded, so what is written and described is the last good one.
	if r.screenshot != "" {
		var failure error
		picture, failure = r.takeScreenshot(w)
		err = cmp.Or(err, failure)
	}
	for _, o := range outputs {
		err = errors.Join(err, o.commit(w))
	}
	return r.describeRun(w, r.interrupted()), err
}

// An output is a file to write when the run ends. It has no name if it was not asked for.
type output struct {
	name    string
	content func(world, io.Writer) error
	file    *atomicfile.File
}

func (o *output) create() (err error) {
	if o.name != "" {
		o.file, err = atomicfile.Create(o.name)
	}
	return err
}

func (o *output) commit(w world) error {
	return o.file.Commit(func(to io.Writer) error { return o.content(w, to) })
}

func (r *runner) luaProfileOutput() *output {
	return &output{name: r.luaProfile, content: func(w world, to io.Writer) error { return w.scripts.Profile.Write(to) }}
}

// pace also returns a function that clears the progress bar, if there is one.
func (r *runner) pace() (framework.Pace, func()) {
	pace := framework.Pace{Ticks: r.ticks, RealTime: !r.limited}
	if !r.limited {
		pace.Ticks = -1
	}
	if r.display != nil {
		return r.display.Pace(pace.Ticks), func() {}
	}
	if pace.Ticks <= 0 || r.logFormat != "console" || !isTerminal(r.Stderr) {
		return pace, func() {}
	}
	bar := progressbar.NewOptions(r.ticks, progressbar.OptionSetWriter(r.Stderr), progressbar.OptionShowCount(),
		progressbar.OptionSetDescription("ticks"), progressbar.OptionClearOnFinish())
	// The bar is a courtesy, so its errors are dropped.
	r.beforeOutput = func() { _ = bar.Clear() }
	done, drawn := 0, time.Now()
	pace.AfterTick = func() {
		done++
		if time.Since(drawn) > 100*time.Millisecond {
			_, drawn = bar.Set(done), time.Now()
		}
	}
	return pace, func() {
		r.beforeOutput()
		r.beforeOutput = nil
	}
}

func (r *runner) describeRun(w world, interrupted bool) *runResult {
	times := w.Stats()
	res := &runResult{
		Ticks: int64(w.Tick()), Entities: w.Store().Len(), Checksum: fmt.Sprintf("%016x", w.Checksum()),
		SIMD: w.simd(), Workers: w.Executor().Workers(), Interrupted: interrupted,
		TickNS: tickTimes{times.Mean, times.P50, times.P99, times.Max}, Replay: w.describeReplay(), Net: w.describeNet(),
	}
	if r.stats {
		res.Stats = newStats(w, times)
	}
	return res
}

func (w world) simd() string {
	if w.Executor().SIMD() {
		return "avx2"
	}
	return "off"
}

func (res *runResult) text() string {
	text := fmt.Sprintf("tick %d, entities %d, checksum %s, simd %s\n", res.Ticks, res.Entities, res.Checksum, res.SIMD)
	text += res.Replay.text(res.Ticks)
	if res.Stats != nil {
		text += res.Stats.text(res.TickNS)
	}
	return text
}
