package storage

// Position returns ordinal × entities per chunk + lane.
func (e Entity) Position() int { return e.position() }
