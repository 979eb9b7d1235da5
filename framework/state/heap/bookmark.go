package heap

// A bookmark spares a reader that passes over many of a table's first keys from doing so again.
// Emptying a table with next would otherwise take time in proportion to the square of their number.
type bookmark struct {
	key Value
	// made is one more than the epoch that it is good for.
	made epoch
}

// SetBookmark notes that no key which sorts before one is of any use to the caller, for as long as none of them is set.
func (t *Table) SetBookmark(key Value) {
	if j := t.Journal(); j != nil && sortable(key) {
		t.more().bookmark = bookmark{key, j.epoch + 1}
	}
}

// Bookmark returns that key, or else nil. It lasts until the next mark or undo.
func (t *Table) Bookmark() Value {
	r := t.rest
	// Slots are written with no look at it.
	if r == nil || r.bookmark.made == 0 || r.bookmark.made != t.Journal().epoch+1 || len(t.slots) > 0 && !r.bookmark.key.IsNumber() {
		return Value{}
	}
	return r.bookmark.key
}

// passBookmark is told of each write to the list or to a hash part.
func (r *rest) passBookmark(key, v Value) {
	if r != nil && r.bookmark.made != 0 && !v.IsNil() && compare(key, r.bookmark.key) < 0 {
		r.bookmark = bookmark{}
	}
}
