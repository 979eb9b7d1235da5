package netplay

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/plugins/netplay/internal/wire"
	"github.com/tnxrun/tnx/storage"
)

// A joiner whose sum of hashes differs stops ticking, so that it keeps its history, and sends the hashes
// one by one. The host finds the first that differs, goes back to save that tick, and sends the save and then
// a new snapshot. The joiner goes back to the same tick, compares the two worlds, and starts again.

// A Desync is a confirmed tick that ended differently for a joiner than for the host.
type Desync struct {
	// Tick is the first that differed.
	Tick storage.Tick
	// Compared is the tick of the saves and of the difference. It is later than Tick only if that was no longer kept.
	Compared storage.Tick
	// Difference has the joiner's value as Ours. It is nil if the two worlds were equal by then.
	Difference *framework.Difference
	// Ours is the joiner's save, and Theirs the host's.
	Ours, Theirs []byte
}

func (d Desync) String() string {
	text := fmt.Sprintf("desync at tick %d: ", d.Tick)
	if d.Compared != d.Tick {
		text += fmt.Sprintf("by tick %d, ", d.Compared)
	}
	diff := d.Difference
	if diff == nil {
		return text + "the hashes differed, and the worlds are equal"
	}
	what := diff.What
	if diff.Type != nil {
		what = fmt.Sprintf("%s of entity %s %d", diff.What, diff.Type.Name, diff.Entity)
	}
	return text + fmt.Sprintf("%s is %s on the joiner, and %s on the host", what, diff.Ours, diff.Theirs)
}

var errDesyncs = errors.New("its world has differed from the host's too often")

func (h *host) answerMismatch(g *guest, m *wire.Mismatch, now time.Duration) error {
	last := m.After + storage.Tick(len(m.Hashes))
	if g.stage < loading || m.After < g.verified || len(m.Hashes) == 0 || last > h.history.last() {
		return errUnexpected
	}
	h.stats.Desyncs++
	if !g.desyncs.Spend(desyncLimit, now, 1) {
		return errDesyncs
	}
	first := m.After + 1
	for first < last && h.history.sum(first)-h.history.sum(first-1) == m.Hashes[first-m.After-1] {
		first++
	}
	oldest, present := h.app.Window()
	evidence := wire.Evidence{First: first, Tick: min(max(first, oldest, m.Oldest), present)}
	h.log().Warn().Msgf("%v has a desync at tick %d", g, first)
	var saveErr error
	err := h.app.Rewind(evidence.Tick)
	if err == nil {
		evidence.Save, saveErr = snapshotOf(h.app)
	}
	for err == nil && h.app.Tick() < present {
		err = h.app.Step()
	}
	if err != nil {
		h.finish(fmt.Errorf("cannot redo the ticks since a desync: %w", err), silenceLimit)
		return err
	}
	if saveErr != nil {
		return fmt.Errorf("the host cannot save its world: %w", saveErr)
	}
	g.examining = true
	h.flush(g)
	g.send(&evidence)
	h.welcome(g)
	return nil
}

// reportMismatch stops ticking until the host has answered.
func (j *joiner) reportMismatch(last storage.Tick, now time.Duration) error {
	j.stats.Desyncs++
	if !j.desyncs.Spend(desyncLimit, now, 1) {
		return desyncsError(last)
	}
	oldest, _ := j.app.Window()
	t := j.timeline
	j.send(&wire.Mismatch{After: t.verified, Hashes: t.hashes[:last-t.verified], Oldest: oldest})
	j.phase, j.since, j.ready = disputing, now, false
	return nil
}

// examine compares the host's save with this world at the same tick.
func (j *joiner) examine(e *wire.Evidence) error {
	if j.phase != disputing || j.examined {
		return errHostUnexpected
	}
	j.examined = true
	// The host sends no frame beyond this peer's last tick, and will now say that it is too late.
	if e.Tick > j.timeline.received {
		return nil
	}
	d := Desync{Tick: e.First, Compared: e.Tick}
	if err := j.compare(&d, e.Save); err != nil {
		j.log().Warn().Err(err).Msgf("desync at tick %d: cannot compare the two worlds", d.Tick)
		return nil
	}
	j.send(&wire.Finding{Text: d.String()})
	if j.onDesync != nil {
		j.onDesync(d)
	} else {
		j.log().Warn().Msg(d.String())
	}
	return nil
}

func (j *joiner) compare(d *Desync, snapshot []byte) error {
	if err := j.timeline.settle(d.Compared); err != nil {
		return err
	}
	var ourSave, theirSave bytes.Buffer
	if err := j.app.Save(&ourSave); err != nil {
		return err
	}
	theirs, err := j.load(snapshot, &theirSave)
	if err != nil {
		return err
	}
	defer j.discard(theirs)
	if err := theirs.Start(); err != nil {
		return err
	}
	d.Difference, d.Ours, d.Theirs = j.app.Compare(theirs), ourSave.Bytes(), theirSave.Bytes()
	return nil
}
