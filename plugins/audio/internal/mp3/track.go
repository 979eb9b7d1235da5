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
	tracks, loss, err := scan(file, maxSamples)
	if err != nil {
		return pcm.Sound{}, err
	}
	var parts []pcm.Part
	for _, t := range tracks {
		parts = append(parts, t.part())
	}
	s, err := pcm.Join(parts, maxSamples)
	if err != nil {
		return pcm.Sound{}, err
	}
	s.Loss = loss
	head, _ := tracks[0].unstated()
	_, tail := tracks[len(tracks)-1].unstated()
	return trimQuiet(s, head, tail), nil
}

// A track is a run of frames of one format. A file has several if others were joined to make it.
type track struct {
	info   info
	frames []frame
}

func (t track) part() pcm.Part {
	h := t.frames[0].side.header
	length := int64(len(t.frames))*int64(h.length()) - int64(t.info.head)
	if t.endsAsStated() {
		length -= int64(t.info.tail)
	}
	return pcm.Part{Format: h.format(), Frames: max(0, length), Decode: t.decode}
}

// endsAsStated is false for a track that has been cut or added to, whose end is not the encoder's.
func (t track) endsAsStated() bool {
	return t.info.gapless && (t.info.frames == int64(len(t.frames)) || t.info.frames == 0)
}

// unstated returns how much of each end may be silence that the info does not account for.
func (t track) unstated() (head, tail int) {
	if !t.info.gapless {
		head = usualHead
	}
	if !t.endsAsStated() {
		tail = usualTail + t.frames[0].side.header.length()
	}
	return head, tail
}

// decode shares the batches among the processors, since go-mp3 is slow.
func (t track) decode(out []int16, from int64) error {
	h, origin := t.frames[0].side.header, t.info.head+int(from)
	first, end := origin/h.length(), (origin+len(out)/h.channels()+h.length()-1)/h.length()
	errs := make([]error, (end-first+batchSize-1)/batchSize)
	workers := min(len(errs), runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < len(errs); i += workers {
				errs[i] = t.decodeBatch(out, origin, first+i*batchSize, min(first+(i+1)*batchSize, end))
				if errs[i] != nil {
					return
				}
			}
		})
	}
	group.Wait()
	return cmp.Or(errs...)
}
