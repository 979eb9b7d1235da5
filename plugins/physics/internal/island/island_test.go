package island

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestIslandsAreTheConnectedComponentsInOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	var g Graph
	for range 300 {
		g.Reset()
		// The model labels each body with the lowest of its island.
		labels := make([]int, 1+r.IntN(30))
		for i := range labels {
			labels[i] = g.AddBody()
		}
		ends := make([]int, r.IntN(30))
		for c := range ends {
			a, b := r.IntN(len(labels)), r.IntN(len(labels))
			g.AddContact(c, a, b)
			ends[c] = a
			low, high := min(labels[a], labels[b]), max(labels[a], labels[b])
			for i := range labels {
				if labels[i] == high {
					labels[i] = low
				}
			}
		}
		wantBodies, wantContacts := make([][]int, len(labels)), make([][]int, len(labels))
		for i, label := range labels {
			wantBodies[label] = append(wantBodies[label], i)
		}
		for c, a := range ends {
			wantContacts[labels[a]] = append(wantContacts[labels[a]], c)
		}
		seen, last := 0, -1
		for _, island := range g.Islands() {
			bodies, contacts := island.Bodies, island.Contacts
			first := bodies[0]
			if first <= last || !slices.Equal(bodies, wantBodies[first]) || !slices.Equal(contacts, wantContacts[first]) {
				t.Fatalf("after %d got %v and %v, want %v and %v", last, bodies, contacts, wantBodies[first], wantContacts[first])
			}
			seen, last = seen+len(bodies), first
		}
		if seen != len(labels) {
			t.Fatalf("the islands have %d bodies of %d", seen, len(labels))
		}
	}
}
