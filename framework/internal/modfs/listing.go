package modfs

import (
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A listing is one folder's entries, sorted by name.
type listing []entry

// An entry is a stored one under its composed name.
type entry struct {
	fs.DirEntry
	name string
}

func (e *entry) Name() string { return e.name }

// newListing composes each name, unless another file has the result: Linux can keep both.
func newListing(stored []fs.DirEntry) listing {
	taken := make(map[string]bool, len(stored))
	for _, e := range stored {
		taken[e.Name()] = true
	}
	l := make(listing, len(stored))
	for i, e := range stored {
		l[i] = entry{e, e.Name()}
		if composed := norm.NFC.String(e.Name()); !taken[composed] {
			l[i].name, taken[composed] = composed, true
		}
	}
	slices.SortFunc(l, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	return l
}

// find returns the place of a name, however its accents are written, or where it would be.
func (l listing) find(name string) (at int, found bool) {
	compare := func(e entry, name string) int { return strings.Compare(e.name, name) }
	if at, found := slices.BinarySearchFunc(l, name, compare); found {
		return at, true
	}
	return slices.BinarySearchFunc(l, norm.NFC.String(name), compare)
}

// Nearby returns the names in Dir that a hint should choose from. In a large folder those are the
// ones that sort next to the missing name, in either case, so that a hint has a bounded cost.
func (e *MissingError) Nearby() (names []string) {
	const reach = 256
	name := e.Rest[0]
	var places []int
	for _, spelling := range []string{name, strings.ToLower(name), strings.ToUpper(name[:1]) + name[1:]} {
		at, _ := e.in.find(spelling)
		places = append(places, at)
	}
	slices.Sort(places)
	next := 0
	for _, at := range places {
		for next = max(next, at-reach); next < min(at+reach, len(e.in)); next++ {
			names = append(names, e.in[next].name)
		}
	}
	return names
}
