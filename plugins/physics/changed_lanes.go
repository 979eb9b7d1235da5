package physics

import (
	"slices"

	"github.com/tnxrun/tnx/storage"
)

// A chunk's version says that something in it has changed, which is enough when it is read once a step. A game
// that takes turns to write a body and to query would read the whole chunk each time, so a type whose chunks are
// read often gets a storage.Watch, which says where. That slows every write a little, so no other type has one.

// mostRereads is how many times a chunk may be read between two steps before its type is watched.
const mostRereads = 8

// watchedRows returns all that mirror.read looks at.
func (k *bodyType) watchedRows() []*storage.Row {
	rows := append(slices.Clone(k.rows[:]), k.parent)
	if k.fittings != nil {
		rows = append(append(rows, k.fittings.oneWay...), k.fittings.collider)
	}
	absent := func(r *storage.Row) bool { return r == nil }
	rows = slices.DeleteFunc(rows, absent)
	for _, r := range rows {
		if presence := r.Presence(); presence != nil && !slices.Contains(rows, presence) {
			rows = append(rows, presence)
		}
	}
	return rows
}

// countRead notes that a block is being read before some step.
func (k *bodyType) countRead(blk *block, step uint64) {
	if blk.readBefore != step {
		blk.readBefore, blk.reads = step, 0
	}
	blk.reads++
	if blk.reads > mostRereads && k.watch == nil {
		k.watch = k.stored.Watch(k.watchedRows()...)
	}
}

// collectChanges moves what the watch has seen to the blocks.
func (k *bodyType) collectChanges() {
	for change, ok := k.watch.Next(); ok; change, ok = k.watch.Next() {
		if c := change.Chunk; c != nil && c.Ordinal() < len(k.blocks) && k.blocks[c.Ordinal()] != nil {
			k.blocks[c.Ordinal()].unread[change.Lane/64] |= change.Alive | change.Dead
		}
	}
}

// markAll has every lane be read.
func (blk *block) markAll() {
	for word := range blk.unread {
		blk.unread[word] = 1<<min(len(blk.bodies)-64*word, 64) - 1
	}
}
