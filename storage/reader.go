package storage

import "sync/atomic"

// A Reader lets one other goroutine, usually a renderer, look at published
// frames. Neither side ever waits for the other: the store writes around the
// blocks of a pinned frame for as long as it stays pinned.
type Reader struct {
	store *Store
	// frames is a triple buffer: the newest, the pinned, and one to fill.
	frames       [handoffSlots]Frame
	handoff      atomic.Uint32
	acknowledged atomic.Uint64 // the serial of the last frame acknowledged

	// The rest belongs to the store's goroutine.
	serial  uint64
	settled uint64 // the acknowledgement last acted on
	// guarded is the handoff at the last publish. The reader can only move its pin
	// to the newest frame, so it holds one of these two until the next.
	guarded handoff
}

// A handoff packs the indexes of the newest and the pinned frame into one word.
type handoff uint32

const noFrame = handoffSlots

func pack(newest, pinned int) handoff { return handoff(newest | pinned<<2) }
func (h handoff) newest() int         { return int(h & 3) }
func (h handoff) pinned() int         { return int(h >> 2) }

// Reader returns the store's reader. The first call must come from the store's
// goroutine; frames are offered from the next Publish on.
func (s *Store) Reader() *Reader {
	if s.reader == nil {
		r := &Reader{store: s, guarded: pack(noFrame, noFrame)}
		r.handoff.Store(uint32(r.guarded))
		s.reader = r
	}
	return s.reader
}

// Pin returns the newest published frame, or nil if there is none yet. The frame
// stays unchanged until the next Pin or Unpin.
func (r *Reader) Pin() *Frame {
	h := r.update(func(h handoff) handoff { return pack(h.newest(), h.newest()) })
	if h.pinned() == noFrame {
		return nil
	}
	return &r.frames[h.pinned()]
}

// Unpin lets go of the pinned frame.
func (r *Reader) Unpin() {
	r.update(func(h handoff) handoff { return pack(h.newest(), noFrame) })
}

// Acknowledge says that the dirty entities of the pinned frame have been dealt
// with. Whatever was written after that frame stays Dirty. A frame published
// before this call may still repeat what was acknowledged.
func (r *Reader) Acknowledge() {
	if pinned := handoff(r.handoff.Load()).pinned(); pinned != noFrame {
		r.acknowledged.Store(r.frames[pinned].serial)
	}
}

func (r *Reader) update(change func(handoff) handoff) handoff {
	for {
		old := r.handoff.Load()
		if next := change(handoff(old)); r.handoff.CompareAndSwap(old, uint32(next)) {
			return next
		}
	}
}

func (r *Reader) publish(tick Tick) {
	h, target := handoff(r.handoff.Load()), 0
	for target == h.newest() || target == h.pinned() {
		target++
	}
	// Loaded second: a frame is acknowledged while pinned, so an acknowledgement
	// of the frame about to be overwritten is certain to be seen here.
	seen := noFrame
	if serial := r.acknowledged.Load(); serial != r.settled {
		r.settled = serial
		for i := range r.frames {
			if r.frames[i].serial == serial {
				seen = i
			}
		}
	}

	r.serial++
	f := &r.frames[target]
	clear(f.chunks)
	*f = Frame{reader: r, serial: r.serial, tick: tick, names: r.store.names.texts, chunks: f.chunks[:0]}
	for c := range r.store.eachChunk {
		c.accountDirty(seen, target)
		if c.population > 0 {
			f.chunks = append(f.chunks, c.snapshot(f, target))
		}
	}
	r.guarded = r.update(func(h handoff) handoff { return pack(target, h.pinned()) })
}

// listed returns a chunk's part in one of the frames, if it has any.
func (r *Reader) listed(c *Chunk, frame int) *Snapshot {
	if frame != noFrame && c.snapshots[frame].serial == r.frames[frame].serial {
		return &c.snapshots[frame]
	}
	return nil
}

// lists reports whether a frame that the reader may hold names a chunk.
func (r *Reader) lists(c *Chunk) bool {
	return r.listed(c, r.guarded.newest()) != nil || r.listed(c, r.guarded.pinned()) != nil
}

// mayHold reports whether the reader may hold the frame with a serial, or an older one.
func (r *Reader) mayHold(serial uint64) bool {
	pinned := r.guarded.pinned()
	return r.serial <= serial || pinned != noFrame && r.frames[pinned].serial <= serial
}

// protects reports whether a frame that the reader may hold has a block in a slot.
func (r *Reader) protects(c *Chunk, row *Row, at slot) bool {
	newest, pinned := r.listed(c, r.guarded.newest()), r.listed(c, r.guarded.pinned())
	return newest != nil && newest.blocks[row.index].slot == at || pinned != nil && pinned.blocks[row.index].slot == at
}
