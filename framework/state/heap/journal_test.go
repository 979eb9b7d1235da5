package heap

import (
	"maps"
	"testing"

	"pgregory.net/rapid"
)

// A history is a model of a kept table, and of what it was at each mark.
type history struct {
	*model
	journal Journal
	moments []moment
}

type moment struct {
	mark    int
	table   *Table
	content map[any]any
}

func TestKeptTablesAgainstModel(t *testing.T) {
	reached := map[string]bool{}
	rapid.Check(t, func(t *rapid.T) {
		h := &history{model: newModel(reached)}
		if rapid.IntRange(0, 3).Draw(t, "named") < 3 {
			h.journal.Use(h.names)
		}
		h.table = h.journal.NewTable(0)
		actions := h.actions()
		actions[""], actions["mark"], actions["undo"], actions["forget"], actions["keep"] = h.check, h.mark, h.undo, h.forget, h.keep
		t.Repeat(actions)
	})
	requireReached(t, reached, "scattered", "undone")
}

func (h *history) mark(*rapid.T) {
	h.moments = append(h.moments, moment{h.journal.Mark(), h.table, maps.Clone(h.content)})
}

func (h *history) anyMoment(t *rapid.T) int {
	if len(h.moments) == 0 {
		t.Skip("there is no mark")
	}
	return rapid.IntRange(0, len(h.moments)-1).Draw(t, "moment")
}

func (h *history) undo(t *rapid.T) {
	i := h.anyMoment(t)
	to := h.moments[i]
	h.reach("undone", !maps.Equal(h.content, to.content))
	h.journal.Undo(to.mark)
	h.table, h.content, h.moments = to.table, maps.Clone(to.content), h.moments[:i+1]
}

func (h *history) forget(t *rapid.T) {
	h.moments = h.moments[h.anyMoment(t):]
	h.journal.Forget(h.moments[0].mark)
}

// keep goes on with a table that was made free.
func (h *history) keep(t *rapid.T) {
	h.construct(t)
	h.journal.Keep(h.table)
}

func TestAKeyIsLoggedOnceBetweenMarks(t *testing.T) {
	var journal Journal
	journal.Use(newModel(nil).names)
	table, keys := journal.NewTable(0), []any{spelt[0], 1000.0, 0.5}
	for i := range 2 * leastPacked {
		keys = append(keys, float64(i+1))
	}
	write := func() {
		for i := range 3 * len(keys) {
			table.Set(valueOf(keys[i%len(keys)]), integer(i))
		}
	}
	write()
	if logged := journal.Mark(); logged != 0 {
		t.Errorf("a new table logged %d changes", logged)
	}
	write()
	if logged := journal.Mark(); logged != len(keys) {
		t.Errorf("%d keys logged %d changes", len(keys), logged)
	}
}
