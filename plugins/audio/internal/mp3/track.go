package mp3

import (
	"cmp"
	"runtime"
	"sync"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

// Decode reads a whole file. It refuses one of more than maxSamples samples, counting those of all
// channels, with [pcm.ErrTooLong] and before decoding any of it.
func Decode(file []byte, maxSamples int) (pcm.Sound, error) {
	tracks, err := scan(file, maxSamples)
	if err != nil {
		return pcm.Sound{}, err
	}
	var parts []pcm.Part
	for _, t := range tracks {
		if len(t.frames) > 0 {
			parts = append(parts, t.part())
		}
	}
	if len(parts) == 0 {
		return pcm.Sound{}, ErrNoFrames
	}
	return pcm.Join(parts, maxSamples)
}

// A track is a run of frames of one format. A file has several if others were joined to make it.
type track struct {
	info   info
	frames []frame
}

func (t track) part() pcm.Part {
	h, count := t.frames[0].side.header, int64(len(t.frames))
	length := count*int64(h.length()) - int64(t.info.head)
	// With another count the track has been cut or added to, and its end is not the encoder's.
	if t.info.frames == count || t.info.frames == 0 {
		length -= int64(t.info.tail)
	}
	return pcm.Part{Format: h.format(), Frames: max(0, length), Decode: t.decode}
}

// decode shares the batches among the processors, since go-mp3 is slow.
func (t track) decode(out []int16) error {
	errs := make([]error, (len(t.frames)+batchSize-1)/batchSize)
	workers := min(len(errs), runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < len(errs); i += workers {
				errs[i] = t.decodeBatch(out, i*batchSize)
				if errs[i] != nil {
					return
				}
			}
		})
	}
	group.Wait()
	return cmp.Or(errs...)
}
