package framework

import (
	"math"
	"slices"
	"strings"
)

// A rank decides who keeps a name that two have claimed: the lower gives way. Features are ranked
// in the order they are added, and all else is firm. A clash of equals is left for its reader to report.
type rank int

const firm rank = math.MaxInt

// An owner is whoever is using the Registry: a plugin, or one of its features.
type owner struct {
	// plugin is its name, which others may share, and index its place among the App's.
	plugin string
	index  int
	rank   rank
	// api2 keeps its functions from the mods with api 1.
	api2 bool
}

// claims holds the items of one sort that have kept their names so far.
type claims[T any] struct {
	items []T
	ranks []rank
}

// claim adds an item to the list, unless it clashes with one of a higher rank there or among the
// rivals. It takes out those of a lower rank that it clashes with.
func (list *claims[T]) claim(item T, at rank, clashes func(T) bool, rivals ...*claims[T]) {
	rivals = append(rivals, list)
	for _, c := range rivals {
		for i, other := range c.ranks {
			if other > at && clashes(c.items[i]) {
				return
			}
		}
	}
	for _, c := range rivals {
		for i, other := range slices.Backward(c.ranks) {
			if other < at && clashes(c.items[i]) {
				c.items, c.ranks = slices.Delete(c.items, i, i+1), slices.Delete(c.ranks, i, i+1)
			}
		}
	}
	list.items, list.ranks = append(list.items, item), append(list.ranks, at)
}

// claimFunction adds f to one of the lists of functions, which all share tnx.
func (r *Registry) claimFunction(f Function, list *claims[Function]) {
	inside := func(name, table string) bool {
		rest, ok := strings.CutPrefix(name, table)
		return ok && (rest == "" || rest[0] == '.')
	}
	clashes := func(other Function) bool { return inside(f.Name, other.Name) || inside(other.Name, f.Name) }
	r.requireOpen()
	list.claim(f, r.rank, clashes, &r.functions, &r.api2Functions, &r.clientFunctions)
	if r.rank != firm {
		r.offers = append(r.offers, offer{r.owner, f.Name})
	}
}

// An offer is a function that a feature has added.
type offer struct {
	owner
	name string
}

// lostOffers returns those that have given way.
func (r *Registry) lostOffers() []offer {
	return slices.DeleteFunc(slices.Clone(r.offers), func(o offer) bool {
		for _, c := range []*claims[Function]{&r.functions, &r.api2Functions, &r.clientFunctions} {
			for i, at := range c.ranks {
				if at == o.rank && c.items[i].Name == o.name {
					return true
				}
			}
		}
		return false
	})
}
