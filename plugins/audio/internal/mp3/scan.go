package mp3

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
	"github.com/tnxrun/tnx/plugins/audio/internal/tag"
)

// ErrNoFrames is the error for a file with no sign of being MPEG audio.
var ErrNoFrames = errors.New("it has no MP3 frames")

// A frame is the side information and the main data of one or two granules.
type frame struct {
	at   int // In the file.
	side sideInfo
	data []byte
}

// A scanner gathers the frames of a file into tracks.
type scanner struct {
	tracks []track
	// reservoir is all that has followed the side information of each frame.
	reservoir []byte
	samples   int64
	loss      error
}

// scan finds every frame, and returns at least one track, none of them empty. loss is the first thing
// that it had to leave out. It gives up once there are clearly more than maxSamples.
func scan(file []byte, maxSamples int) (tracks []track, loss, err error) {
	file = file[:tag.Trailer(file)]
	start := tag.Skip(file, 0)
	at, err := firstFrame(file, start)
	if err != nil {
		return nil, nil, err
	}
	s := scanner{tracks: make([]track, 1), reservoir: make([]byte, 0, len(file)), loss: pcm.Skipped(start, at)}
	for ; at < len(file); at = tag.Skip(file, at) {
		h, ok := readHeader(file[at:])
		if !ok || !s.expects(h) && !startsRun(file[at:]) {
			at = s.skipJunk(file, at)
			continue
		}
		if at+h.size() > len(file) {
			break // A recording of a broadcast may stop anywhere, so only a count can show that more was meant.
		}
		if err := s.add(h, file[at:at+h.size()], at); err != nil {
			return nil, nil, err
		}
		if s.samples > int64(maxSamples)+mostTrimmed {
			return nil, nil, pcm.ErrTooLong
		}
		at += h.size()
	}
	for _, t := range s.tracks {
		// Some encoders count the info frame.
		if s.loss == nil && t.info.frames > int64(len(t.frames))+1 {
			s.loss = fmt.Errorf("it is cut short: it should have %d frames, and has %d", t.info.frames, len(t.frames))
		}
		if len(t.frames) > 0 {
			tracks = append(tracks, t)
		}
	}
	if len(tracks) == 0 {
		return nil, nil, cmp.Or(s.loss, ErrNoFrames)
	}
	return tracks, s.loss, nil
}

// skipJunk returns the offset of the next run of frames, given that of something else.
func (s *scanner) skipJunk(file []byte, at int) int {
	next := findRun(file, at)
	switch {
	case s.loss != nil:
	case next == len(file):
		s.loss = pcm.Skipped(at, next)
	default:
		s.loss = fmt.Errorf("it is damaged: no frame starts between bytes %d and %d", at, next)
	}
	// What the next frames reach back for is lost. Earlier frames still point into the old part.
	s.reservoir = s.reservoir[len(s.reservoir):]
	return next
}

// firstFrame passes over what is left of a frame if the file was cut from a longer one.
func firstFrame(file []byte, start int) (int, error) {
	h, ok := readHeader(file[start:])
	if ok && h.sized() && (start+h.size() == len(file) || follows(h, file[start:])) {
		return start, nil
	}
	at := findRun(file, start)
	switch {
	case at < len(file):
		return at, nil
	case ok && !h.sized():
		return 0, h.unsupported()
	case ok && start+h.size() > len(file):
		return 0, errors.New("it is cut short in its first frame")
	}
	return 0, ErrNoFrames
}

// follows reports whether the frame that data starts with is followed by another at its rate.
func follows(h header, data []byte) bool {
	next, ok := readHeader(data[min(h.size(), len(data)):])
	return ok && next.sized() && next.rate() == h.rate()
}

// startsRun reports whether data starts with more frames in a row than chance would give.
func startsRun(data []byte) bool {
	for range 2 {
		h, ok := readHeader(data)
		if !ok || !h.sized() || !follows(h, data) {
			return false
		}
		data = data[h.size():]
	}
	return true
}

// findRun returns the offset of the next run of frames, or the length of the file.
func findRun(file []byte, at int) int {
	for ; ; at++ {
		i := bytes.IndexByte(file[at:], 0xFF)
		if i < 0 {
			return len(file)
		}
		at += i
		if startsRun(file[at:]) {
			return at
		}
	}
}

func (s *scanner) last() *track { return &s.tracks[len(s.tracks)-1] }

// expects reports whether a header is like those before it, and so needs no others to bear it out.
func (s *scanner) expects(h header) bool {
	frames := s.last().frames
	return h.sized() && (len(frames) == 0 || frames[0].side.header.rate() == h.rate())
}

// add takes the bytes of a whole frame.
func (s *scanner) add(h header, whole []byte, at int) error {
	if info, ok := readInfo(h, whole); ok {
		if len(s.last().frames) > 0 {
			s.tracks = append(s.tracks, track{})
		}
		s.last().info = info
		return nil
	}
	if err := h.unsupported(); err != nil {
		return err
	}
	f, sideEnd := frame{at: at, side: sideInfo{header: h}}, h.sideStart()+h.sideSize()
	copy(f.side.bytes[:], whole[h.sideStart():sideEnd])
	start := len(s.reservoir) - f.side.get(f.side.reach())
	end := start + f.side.dataSize()
	s.reservoir = append(s.reservoir, whole[sideEnd:]...)
	switch {
	case end > len(s.reservoir):
		return fmt.Errorf("it is damaged: the frame at byte %d claims more data than it has", at)
	case start < 0:
		// Its data was cut off, or lost to damage. Side information of zeros is silence.
		clear(f.side.bytes[:])
	default:
		f.data = s.reservoir[start:end]
	}
	if t := s.last(); len(t.frames) > 0 && t.frames[0].side.header.format() != h.format() {
		s.tracks = append(s.tracks, track{})
	}
	s.last().frames = append(s.last().frames, f)
	s.samples += int64(h.length() * h.channels())
	return nil
}
