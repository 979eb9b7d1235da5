package audio

// A long clip is kept as its file has it, and decoded a page at a time. While a voice plays one page, a
// goroutine decodes the next. The first is decoded at load and kept, so neither a start nor a loop waits.

const (
	pageFrames = 1 << 15
	// maxStreamStep bounds the frames that a long clip gives for each of the Mixer's, and so the decoding.
	maxStreamStep = 8
)

// A page is some frames of a clip. Unless it is the last, it also has the first frame of the next.
type page struct {
	first, end, channels int
	samples              []int16
}

// frame returns the two sides of one of the clip's frames, from -1 to 1.
func (p *page) frame(i int) (left, right float32) {
	const scale = 1.0 / (1 << 15)
	i -= p.first
	return float32(p.samples[i*p.channels]) * scale, float32(p.samples[(i+1)*p.channels-1]) * scale
}

// decodePage notes the clip's first fault, and is silent where that is.
func (c *clip) decodePage(first int) page {
	s, err := c.stream.Read(int64(first), pageFrames+1)
	if err != nil {
		c.fault.CompareAndSwap(nil, &err)
	}
	s = s.MixDown()
	return page{first, min(first+pageFrames, c.frames), s.Channels, s.Samples}
}

// A reader has the page of a clip that a voice is in.
type reader struct {
	page
	clip *clip
	// ahead gives the page that follows, and is nil if there is none.
	ahead chan page
}

// turnTo makes the page that has a frame the current one.
func (r *reader) turnTo(c *clip, frame int) {
	first := frame / pageFrames * pageFrames
	switch {
	case frame < c.opening.end:
		r.page = c.opening
	case c == r.clip && first == r.end && r.ahead != nil:
		r.page = <-r.ahead
	default: // A reload has changed the clip.
		r.page = c.decodePage(first)
	}
	r.clip, r.ahead = c, nil
	if next := r.end; next < c.frames {
		ahead := make(chan page, 1)
		r.ahead = ahead
		go func() { ahead <- c.decodePage(next) }()
	}
}
