package effect

import (
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/storage"
)

// An effect is written as its kind and its detail, at the place of its tick in a list of words.
func effects(timeline string) (all []Effect[string]) {
	for tick, word := range strings.Fields(timeline) {
		for ; len(word) >= 2; word = word[2:] {
			all = append(all, Effect[string]{storage.Tick(tick + 1), uint64(word[0]), uint64(word[1]), word[:2]})
		}
	}
	return all
}

func TestEachEffectIsShownOnce(t *testing.T) {
	for _, c := range []struct{ name, first, redone, next, want string }{
		{"unchanged", "a1 . b1", "a1 . b1", "", "a1=a1 b1=b1"},
		{"new", "a1 . .", "a1 b1 .", "", "a1=a1 +b1"},
		{"gone", "a1 b1 .", "a1 . .", "", "a1=a1 -b1"},
		{"moved", "a1 . .", ". . a2", "", "a2=a1"},
		{"moved too far", "a1 . . . .", ". . . . a1", "", "+a1 -a1"},
		{"another's comes first", ". a1 .", "a2 a1 .", "", "+a2 a1=a1"},
		{"moved into the future", ". . a1", ". . .", ". a2", "a2=a1"},
		{"long after", ". . a1", ". . .", ". . . a2", "-a1 +a2"},
		{"more of the same", "a1a1 . .", "a1a1a1 . .", "", "a1=a1 a1=a1 +a1"},
	} {
		var got []string
		repeat := func(again, first string) { got = append(got, again+"="+first) }
		show, retract := func(v string) { got = append(got, "+"+v) }, func(v string) { got = append(got, "-"+v) }
		l, now := Ledger[string]{Tolerance: 3}, storage.Tick(len(strings.Fields(c.first)))
		for _, e := range effects(c.first) {
			l.Show(e)
		}
		l.Rewind(0)
		for _, e := range effects(c.redone) {
			l.Wait(e)
		}
		l.Settle(now, repeat, show)
		for later := range storage.Tick(6) {
			for _, e := range slices.DeleteFunc(effects(c.next), func(e Effect[string]) bool { return e.Tick != later }) {
				e.Tick += now
				if first, repeats := l.Claim(e); repeats {
					repeat(e.Value, first)
				} else {
					show(e.Value)
				}
			}
			l.Expire(0, now+later, retract)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}
