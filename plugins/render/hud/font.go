package hud

import (
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/tnxrun/tnx/plugins/render/hud/internal/fontfile"
)

const (
	// maxGlyphReach is how many font sizes an outline may reach from the pen, and maxGlyphArea how many squares of that size it may cover.
	maxGlyphReach, maxGlyphArea = 16, 48
	// maxCachedGlyphs bounds each half of a font's cache of layouts.
	maxCachedGlyphs = 1 << 17
	// Shaping cannot be interrupted, and a font's rules can make it endless. So a font has some time in
	// hand, and earns more for each byte, many times what real fonts need. One that runs out is given up.
	mostPatience, patiencePerByte = 3 * time.Second, 100 * time.Microsecond
)

// A Font is a mod's own. It is safe for concurrent use.
type Font struct {
	file *fontfile.File
	// fault is the first thing that has gone wrong in using it, and told is set once Fault has returned that.
	fault atomic.Pointer[error]
	told  atomic.Bool

	mutex sync.Mutex
	// shaper is nil once the font has been given up.
	shaper   *shaper
	patience time.Duration
	// recent has the layouts used since the last eviction, and older those from before it.
	recent, older map[layoutKey]*layout
	cached        int
}

type layoutKey struct {
	text string
	// width is in font sizes.
	width float64
}

var builtinFile = sync.OnceValue(func() *fontfile.File {
	file, err := fontfile.Open(gomedium.TTF)
	if err != nil {
		panic(err)
	}
	return file
})

var builtinFont = sync.OnceValue(func() *Font { return &Font{shaper: newShaper(nil)} })

// ParseFont reads a TTF or an OTF file, or the first font of a collection, and says about how many
// bytes of memory it takes.
func ParseFont(data []byte) (f *Font, bytes int, err error) {
	file, err := fontfile.Open(data)
	if err != nil {
		return nil, 0, err
	}
	f = &Font{file: file, patience: mostPatience}
	f.shaper = newShaper(f)
	return f, file.Bytes, nil
}

// Fault returns, once, why some text has not been drawn as the font has it. A font that cannot shape
// a text gives way to the built-in one, and a glyph that cannot be read is left out.
func (f *Font) Fault() error {
	if fault := f.fault.Load(); fault != nil && !f.told.Swap(true) {
		return *fault
	}
	return nil
}

func (f *Font) fail(err error) { f.fault.CompareAndSwap(nil, &err) }

func (f *Font) layOut(key layoutKey) *layout {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if l := f.recent[key]; l != nil {
		return l
	}
	l := f.older[key]
	if l == nil {
		l = f.shape(key)
	}
	if f.recent == nil || f.cached > maxCachedGlyphs {
		f.older, f.recent, f.cached = f.recent, map[layoutKey]*layout{}, 0
	}
	const perLayout = 16
	f.recent[key], f.cached = l, f.cached+perLayout+len(l.glyphs)+len(key.text)
	return l
}

func (f *Font) shape(key layoutKey) *layout {
	if f.file == nil {
		return f.shaper.layOut(key)
	}
	if f.shaper != nil {
		l, err := f.shapeWatched(key)
		if err == nil {
			return l
		}
		f.shaper = nil
		f.fail(fmt.Errorf("%w, so the built-in font is used in its place", err))
	}
	return builtinFont().layOut(key)
}

// shapeWatched shapes on another goroutine, which it leaves behind if that takes too long.
func (f *Font) shapeWatched(key layoutKey) (*layout, error) {
	done, s := make(chan *layout, 1), f.shaper
	go func() {
		defer func() {
			if recover() != nil {
				done <- nil
			}
		}()
		done <- s.layOut(key)
	}()
	// Time is counted in slices, so that a process which was suspended loses only one.
	const slice = 100 * time.Millisecond
	f.patience = min(f.patience, mostPatience) + time.Duration(len(key.text)+1)*patiencePerByte
	for ; f.patience > 0; f.patience -= slice {
		began := time.Now()
		select {
		case l := <-done:
			if l == nil {
				return nil, errors.New("its rules for shaping are corrupt")
			}
			f.patience -= min(time.Since(began), slice)
			return l, nil
		case <-time.After(slice):
		}
	}
	return nil, errors.New("it takes too long to shape text")
}

// outline returns a glyph at a size in pixels, and the steps that reading it took.
func (f *Font) outline(index sfnt.GlyphIndex, size float64) (sfnt.Segments, int) {
	outline, steps, err := f.file.Outline(index)
	em, b := f.file.UnitsPerEm(), outline.Bounds()
	left, top, right, bottom := float64(b.Min.X)/em, float64(b.Min.Y)/em, float64(b.Max.X)/em, float64(b.Max.Y)/em
	if err == nil && (max(-left, -top, right, bottom) > maxGlyphReach || (right-left)*(bottom-top) > maxGlyphArea) {
		err = errors.New("it is far larger than the font's size")
	}
	if err != nil {
		f.fail(fmt.Errorf("its glyph %d is left out: %w", index, err))
		return nil, steps
	}
	for i := range outline {
		for j, p := range outline[i].Args {
			outline[i].Args[j] = fixed.Point26_6{X: fixed.Int26_6(math.Round(float64(p.X) * 64 * size / em)), Y: fixed.Int26_6(math.Round(float64(p.Y) * 64 * size / em))}
		}
	}
	return outline, steps
}
