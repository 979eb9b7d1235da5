package animation

import (
	"errors"
	"math"

	"github.com/tnxrun/tnx/plugins/render/scene"
	"github.com/tnxrun/tnx/storage"
)

// The fields of CAnimation that only models use, after the others.
const (
	fadeRow = iota
	fromRow
	fromOffsetRow
	fromRateRow
	fromLoopRow
	fromWeightRow
	changedRow
	fadingRow
	fadeRowCount
)

// A fade is the clip that a model is leaving. That goes on along a line of its own, from the
// tick of the change, while its weight falls to nothing. So a fade too writes no state once it has begun.
type fade struct {
	from playback
	// weight is what the clip had at the change, and seconds how long that takes to fall.
	weight, seconds float32
}

func decodeFade(source storage.Name, cell func(row int) uint32) fade {
	number := func(row int) float32 { return math.Float32frombits(cell(row)) }
	return fade{playback{
		source: source, clip: storage.Name(cell(fromRow)), offset: number(fromOffsetRow), rate: number(fromRateRow),
		loop: Loop(cell(fromLoopRow)), start: cell(changedRow),
	}, number(fromWeightRow), number(fadingRow)}
}

func (pl *player) readFade(e storage.Entity, source storage.Name) fade {
	chunk, lane := e.Place()
	return decodeFade(source, func(row int) uint32 { return chunk.Read(pl.fadeRows[row])[lane] })
}

// An instant is a time that need not be a tick's: some ticks before the clock's.
type instant struct {
	clock
	early float64
}

// age returns the seconds since a tick. They are negative in the pictures that lead up to it.
func (at instant) age(start uint32) float64 {
	return (float64(max(int32(at.now-start), 0)) - at.early) / at.rate
}

// left returns the weight that the clip still has.
func (f *fade) left(at instant) float64 {
	if f.from.clip == 0 || f.seconds <= 0 {
		return 0
	}
	return float64(min(max(f.weight, 0), 1)) * min(max(1-at.age(f.from.start)/float64(f.seconds), 0), 1)
}

// moment returns where a line is in a model's clip.
func (b *playback) moment(c *clip, at instant) scene.Moment {
	return scene.Moment{Clip: c.inModel, Seconds: c.place(float64(b.offset)+float64(at.age(b.start)*float64(b.rate)), b.loops(c))}
}

// startFade notes what a model is leaving, as b starts a clip. Only one clip can fade out, so in the middle of a fade
// that is the one which shows more. If a looping clip is taken up again before it has gone, it goes on from where it is.
func (pl *player) startFade(e storage.Entity, b *playback, at clock) error {
	was, now := pl.read(e), instant{clock: at}
	last := pl.readFade(e, b.source)
	was.source, was.clip = b.source, was.playing
	next := fade{was, 1, float32(e.Get(pl.fadeRows[fadeRow]))}
	if b.fade != nil {
		next.seconds = *b.fade
	}
	switch left, c := last.left(now), pl.lookUp(b).clip; {
	case left > 0 && last.from.clip == b.clip && b.clip != was.clip && b.loops(c):
		b.offset, next.weight = float32(last.from.moment(c, now).Seconds), float32(1-left)
		next.seconds *= next.weight
	case left > 0.5:
		next.from = last.from
	case last.from.start == at.now: // It has never been seen.
		next.from.clip = 0
	}
	if c := pl.lookUp(&next.from); c.clip != nil && next.seconds > 0 {
		next.from.offset = float32(next.from.moment(c.clip, now).Seconds)
	} else {
		next = fade{}
	}
	var err error
	for row, v := range [...]float64{
		fromRow: float64(next.from.clip), fromOffsetRow: float64(next.from.offset), fromRateRow: float64(next.from.rate),
		fromLoopRow: float64(next.from.loop), fromWeightRow: float64(next.weight), changedRow: float64(at.now), fadingRow: float64(next.seconds),
	} {
		if row != fadeRow {
			err = errors.Join(err, change(e, pl.fadeRows[row], v))
		}
	}
	return err
}

// pose returns what a model shows. find returns the clip of a name, or nil.
func pose(b *playback, f *fade, at instant, find func(storage.Name) *clip) (a scene.Animation) {
	c := find(b.playing)
	if c == nil {
		return a
	}
	a.Moment = b.moment(c, at)
	if left := f.left(at); left > 0 {
		if from := find(f.from.clip); from != nil {
			a.From, a.Fading = f.from.moment(from, at), left
		}
	}
	return a
}
