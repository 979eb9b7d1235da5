package scene

import "github.com/tnxrun/tnx/storage"

// Cut has the next frame show an entity where it is, and not on its way from where it was. If it is the
// camera, the picture cuts. It is for the goroutine that ticks.
func (s *Scene) Cut(entity storage.Handle) {
	if s.Instances != nil {
		s.cutLog.add(entity)
	}
}

// A cutLog is the latest entities that have been given to Cut. It only grows at its end, so a copy
// can be read by another goroutine. A renderer that skips frames finds their cuts in it too.
type cutLog struct {
	entities []storage.Handle
	// total counts those that have been dropped as well.
	total int
}

func (l *cutLog) add(entity storage.Handle) {
	const kept = 1 << 17
	if len(l.entities) == 2*kept {
		l.entities = l.entities[kept:]
	}
	l.entities, l.total = append(l.entities, entity), l.total+1
}

// since returns the entities that an earlier copy lacks, unless some of them have been dropped.
func (l *cutLog) since(earlier *cutLog) (entities map[storage.Handle]bool, complete bool) {
	count := l.total - earlier.total
	if count == 0 || count > len(l.entities) {
		return nil, count == 0
	}
	entities = make(map[storage.Handle]bool, count)
	for _, e := range l.entities[len(l.entities)-count:] {
		entities[e] = true
	}
	return entities, true
}
