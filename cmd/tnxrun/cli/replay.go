package cli

import (
	"fmt"

	"github.com/tnxrun/tnx/storage"
)

type replayResult struct {
	FirstTick storage.Tick `json:"first_tick"`
	LastTick  storage.Tick `json:"last_tick"`
	// Complete means that every recorded tick was played, and matched.
	Complete    bool          `json:"complete"`
	Diverged    bool          `json:"diverged"`
	DivergedAt  *storage.Tick `json:"diverged_at,omitempty"`
	ChangedMods []string      `json:"changed_mods"`
}

func (w world) describeReplay() *replayResult {
	if w.replay == nil {
		return nil
	}
	p := w.Playback()
	res := &replayResult{Diverged: p.Diverged, ChangedMods: append([]string{}, p.ChangedMods...)}
	res.FirstTick, res.LastTick = w.replay.Ticks()
	res.Complete = !p.Diverged && w.Tick() == res.LastTick
	if p.Diverged {
		res.DivergedAt = &p.DivergedAt
	}
	return res
}

func (res *replayResult) text(reached int64) string {
	if res == nil || res.Diverged {
		return ""
	}
	return fmt.Sprintf("the replay matches up to tick %d of %d\n", reached, res.LastTick)
}

// limitToReplay stops the run at the end of the recording, unless --ticks stops it sooner.
func (r *runner) limitToReplay(w world) {
	if w.replay == nil {
		return
	}
	if first, last := w.replay.Ticks(); !r.limited || r.ticks > int(last-first) {
		r.limited, r.ticks = true, int(last-first)
	}
}
