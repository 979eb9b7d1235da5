package lua51

import (
	"testing"
	"time"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

func TestWatchdogClock(t *testing.T) {
	for _, c := range []struct {
		name           string
		elapsed, pause time.Duration
		instructions   int
		stops          bool
	}{
		{"stuck", limit.RunTime, time.Second, 0, true},
		{"making progress", limit.RunTime, time.Second, 100_000_000, false},
		{"suspended", 0, time.Hour, 0, false},
	} {
		var w watchdog
		w.look(0)
		w.elapsed, w.last = c.elapsed, w.last.Add(-c.pause)
		if message, _ := w.look(c.instructions); (message != "") != c.stops {
			t.Errorf("%s: got %q", c.name, message)
		}
	}
}
