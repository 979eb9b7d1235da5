package scripting

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// A save finds its functions again in an edited file by comparing two outlines: the one that it has of the
// file, and that of the file as it is. Functions are paired from the outermost in, by their labels.
// Namesakes, which have one parent and one label, may have been added, removed or reordered, and are told
// apart by their fingerprints. One that is left over may have been moved or renamed, and is looked for by its text.

// An outline lists the functions of a file, each after its parent. The first is the file itself.
type outline struct {
	file      string
	funcs     []sketch
	namesakes map[family][]int
	byDigest  map[uint32][]int
}

type sketch struct {
	family
	fingerprint
}

type family struct {
	parent int
	label  string
}

// A fingerprint has the digest of a function's text, and a bit for the name of each parameter and capture.
type fingerprint struct{ digest, variables uint32 }

func fingerprintOf(f *resolve.Func) fingerprint {
	var variables uint32
	for _, v := range slices.Concat(f.Params, f.Captures) {
		variables |= 1 << (xxhash.Sum64String(v.Name) % 32)
	}
	return fingerprint{f.Digest, variables}
}

func newOutline(file string) *outline {
	return &outline{file, make([]sketch, 1), map[family][]int{}, map[uint32][]int{}}
}

func (o *outline) add(s sketch) {
	o.namesakes[s.family] = append(o.namesakes[s.family], len(o.funcs))
	o.byDigest[s.digest] = append(o.byDigest[s.digest], len(o.funcs))
	o.funcs = append(o.funcs, s)
}

const sketchFormat = " %d %q %x %x"

func (o *outline) String() string {
	text := fmt.Appendf(nil, "%q", o.file)
	for _, s := range o.funcs[1:] {
		text = fmt.Appendf(text, sketchFormat, s.parent, s.label, s.digest, s.variables)
	}
	return string(text)
}

// parseOutline leaves out all from the first part that is malformed.
func parseOutline(text string) *outline {
	in, o := strings.NewReader(text), newOutline("")
	for _, err := fmt.Fscanf(in, "%q", &o.file); err == nil; {
		var s sketch
		_, err = fmt.Fscanf(in, sketchFormat, &s.parent, &s.label, &s.digest, &s.variables)
		if err != nil || s.parent < 0 || s.parent >= len(o.funcs) {
			break
		}
		o.add(s)
	}
	return o
}

// A unitOutline is the outline of a file that is loaded.
type unitOutline struct {
	*outline
	text  lua51.Value
	code  []*resolve.Func
	place map[*resolve.Func]int
}

func (u *unit) outline() *unitOutline {
	if u.outlined == nil {
		o := &unitOutline{outline: newOutline(u.name), code: []*resolve.Func{u.Main.Func}, place: map[*resolve.Func]int{}}
		for parent := 0; parent < len(o.code); parent++ {
			for _, f := range o.code[parent].Inner {
				o.place[f], o.code = len(o.code), append(o.code, f)
				o.add(sketch{family{parent, f.Label}, fingerprintOf(f)})
			}
		}
		o.text, u.outlined = heap.String(o.String()), o
	}
	return u.outlined
}

// locate returns the code that each function of a saved outline now has, or nil where it is gone.
func locate(text string, units map[string]*unit) []*lua51.Proto {
	saved := parseOutline(text)
	u := units[saved.file]
	if u == nil {
		return nil
	}
	protos := make([]*lua51.Proto, len(saved.funcs))
	for i, place := range saved.pair(u.outline().outline) {
		if place > 0 {
			protos[i] = u.ProtoOf(u.outline().code[place])
		}
	}
	return protos
}

// pair returns the place of each function in a later outline, or 0 if there is no telling.
func (o *outline) pair(now *outline) []int {
	places := make([]int, len(o.funcs))
	for i := 1; i < len(places); i++ {
		s := o.funcs[i]
		if group := o.namesakes[s.family]; group[0] == i && (s.parent == 0 || places[s.parent] > 0) {
			later := now.namesakes[family{places[s.parent], s.label}]
			for from, to := range match(o.fingerprints(group), now.fingerprints(later)) {
				places[group[from]] = later[to]
			}
		}
		if same := now.byDigest[s.digest]; places[i] == 0 && len(same) == 1 && len(o.byDigest[s.digest]) == 1 {
			places[i] = same[0]
		}
	}
	return places
}

// A namesake is a fingerprint that is still to be paired, and its place among the others.
type namesake struct {
	fingerprint
	place int
}

func (o *outline) fingerprints(group []int) (namesakes []namesake) {
	for place, i := range group {
		namesakes = append(namesakes, namesake{o.funcs[i].fingerprint, place})
	}
	return namesakes
}

// mostGuesses is how many namesakes may be left over, and still be paired by likeness.
const mostGuesses = 64

// match maps the places of namesakes to those that they have now. It pairs off those with the same text,
// then those with the same variables, and then the rest. Each round goes in turn, and those after the first
// pair a group only if it is as large as it was. What is left may still be most like one that is left now.
func match(before, now []namesake) map[int]int {
	pairs, taken := map[int]int{}, map[int]bool{}
	for round := range 3 {
		groups := map[uint32][2][]int{}
		for side, namesakes := range [2][]namesake{before, now} {
			for _, n := range namesakes {
				key := [...]uint32{n.digest, n.variables, 0}[round]
				g := groups[key]
				g[side] = append(g[side], n.place)
				groups[key] = g
			}
		}
		for _, g := range groups {
			if round == 0 || len(g[0]) == len(g[1]) {
				for turn := range min(len(g[0]), len(g[1])) {
					pairs[g[0][turn]], taken[g[1][turn]] = g[1][turn], true
				}
			}
		}
		before = slices.DeleteFunc(before, func(n namesake) bool { _, paired := pairs[n.place]; return paired })
		now = slices.DeleteFunc(now, func(n namesake) bool { return taken[n.place] })
	}
	if max(len(before), len(now)) <= mostGuesses {
		for i, n := range before {
			if j := likest(n, now); j >= 0 && likest(now[j], before) == i {
				pairs[n.place] = now[j].place
			}
		}
	}
	return pairs
}

// likest returns which of the others shares the most variables with n. It is -1 if there is a tie, or if none shares more than half.
func likest(n namesake, others []namesake) int {
	best, most := -1, 0.5
	for i, other := range others {
		share := float64(bits.OnesCount32(n.variables&other.variables)) / float64(max(bits.OnesCount32(n.variables|other.variables), 1))
		switch {
		case share > most:
			best, most = i, share
		case share == most:
			best = -1
		}
	}
	return best
}
