package scripting

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// A hint leads from a file to a function, one label at a time. Namesakes, which are neighbours with
// one label, may be added, removed or reordered by an edit, so it has a fingerprint of each. If the way
// leads nowhere, the function may have been moved or renamed, and is looked for by its text.

// A fingerprint has the digest of a function's text, and a bit for the name of each parameter and capture.
type fingerprint [2]uint32

func fingerprintOf(f *resolve.Func) fingerprint {
	var variables uint32
	for _, v := range slices.Concat(f.Params, f.Captures) {
		variables |= 1 << (xxhash.Sum64String(v.Name) % 32)
	}
	return fingerprint{f.Digest, variables}
}

// namesakes returns the functions in another that have a label.
func namesakes(parent *resolve.Func, label string) (funcs []*resolve.Func, prints []fingerprint) {
	for _, f := range parent.Inner {
		if f.Label == label {
			funcs, prints = append(funcs, f), append(prints, fingerprintOf(f))
		}
	}
	return funcs, prints
}

// only returns the unit's function that has a digest, or nil unless there is exactly one.
func (u *unit) only(digest uint32) *resolve.Func {
	if u.byDigest == nil {
		u.byDigest = map[uint32][]*resolve.Func{}
		for queue := slices.Clone(u.Main.Func.Inner); len(queue) > 0; queue = append(queue[1:], queue[0].Inner...) {
			u.byDigest[queue[0].Digest] = append(u.byDigest[queue[0].Digest], queue[0])
		}
	}
	if same := u.byDigest[digest]; len(same) == 1 {
		return same[0]
	}
	return nil
}

// hint is the unit's name and, for each function from the outermost in, its label, its place among its
// namesakes, their fingerprints, and whether it is the only one in the file with its text.
func (u *unit) hint(f *resolve.Func) string {
	if f.Parent == nil {
		return fmt.Sprintf("%q", u.name)
	}
	funcs, prints := namesakes(f.Parent, f.Label)
	packed, _ := binary.Append(nil, binary.BigEndian, prints) // It fails only for other types.
	return fmt.Sprintf("%s %q %d %x %t", u.hint(f.Parent), f.Label, slices.Index(funcs, f), packed, u.only(f.Digest) == f)
}

// locate returns the function that a hint means now, or nil.
func locate(hint string, units map[string]*unit) *lua51.Proto {
	var name string
	in := strings.NewReader(hint)
	if _, err := fmt.Fscanf(in, "%q", &name); err != nil || units[name] == nil {
		return nil
	}
	u := units[name]
	f := u.Main.Func
	for in.Len() > 0 {
		var label, digits string
		var place int
		var unique bool
		_, err := fmt.Fscanf(in, " %q %d %s %t", &label, &place, &digits, &unique)
		before := unpack(digits)
		if err != nil || place < 0 || place >= len(before) {
			return nil
		}
		if f != nil {
			funcs, now := namesakes(f, label)
			f = match(before, place, now, funcs)
		}
		if f == nil && unique {
			f = u.only(before[place][0])
		}
	}
	return u.ProtoOf(f)
}

func unpack(digits string) (prints []fingerprint) {
	packed, _ := hex.DecodeString(digits) // What is malformed is left out.
	for ; len(packed) >= 8; packed = packed[8:] {
		prints = append(prints, fingerprint{binary.BigEndian.Uint32(packed), binary.BigEndian.Uint32(packed[4:])})
	}
	return prints
}

// match returns the namesake that had a place among others, or nil if there is no telling. It pairs off
// those with the same text, then those with the same variables, and then the rest. Each round goes in
// turn, and those after the first pair a group only if it is as large as it was. What is left may still
// be most like one that is left now.
func match(before []fingerprint, place int, now []fingerprint, funcs []*resolve.Func) *resolve.Func {
	paired := [2][]bool{make([]bool, len(before)), make([]bool, len(now))}
	for round := range len(fingerprint{}) + 1 {
		groups := map[uint32][2][]int{}
		for side, prints := range [2][]fingerprint{before, now} {
			for i, p := range prints {
				var key uint32
				if round < len(p) {
					key = p[round]
				}
				if g := groups[key]; !paired[side][i] {
					g[side] = append(g[side], i)
					groups[key] = g
				}
			}
		}
		for _, g := range groups {
			if round > 0 && len(g[0]) != len(g[1]) {
				continue
			}
			for turn := range min(len(g[0]), len(g[1])) {
				if g[0][turn] == place {
					return funcs[g[1][turn]]
				}
				paired[0][g[0][turn]], paired[1][g[1][turn]] = true, true
			}
		}
	}
	if i := likest(before[place], now, paired[1]); i >= 0 && likest(now[i], before, paired[0]) == place {
		return funcs[i]
	}
	return nil
}

// likest returns which one that is not yet paired shares the most variables with p. It is -1 if there
// is a tie, or if none shares more than half.
func likest(p fingerprint, others []fingerprint, paired []bool) int {
	best, most := -1, 0.5
	for i, other := range others {
		share := float64(bits.OnesCount32(p[1]&other[1])) / float64(max(bits.OnesCount32(p[1]|other[1]), 1))
		switch {
		case paired[i]:
		case share > most:
			best, most = i, share
		case share == most:
			best = -1
		}
	}
	return best
}
