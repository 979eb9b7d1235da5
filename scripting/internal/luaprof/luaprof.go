// Package luaprof adds up samples of Lua call stacks, and writes them in the format
// that go tool pprof reads.
//
// Stacks are kept as a tree of calls, so a profile grows with the number of different
// stacks and not with the length of the run.
package luaprof

import (
	"slices"
	"time"
)

// A Frame is one running function.
type Frame struct {
	// Function is empty for one that has no name.
	Function string
	// File is what pprof opens to list the source.
	File string
	Line int
}

// A Profile is the time spent in each call stack. The zero Profile is empty.
type Profile struct {
	nodes []node
	index map[edge]nodeID
}

// A nodeID is an index of Profile.nodes, or root.
type nodeID int

// root is the caller of the outermost frames.
const root nodeID = -1

// An edge names a stack by its innermost frame and the rest.
type edge struct {
	caller nodeID
	frame  Frame
}

// A node is a stack, and the samples in which it was the whole stack.
type node struct {
	edge
	samples int64
	spent   time.Duration
}

// Add records time spent in a stack, whose innermost frame is first. It ignores an empty
// stack. It does not keep the slice, and allocates only for a stack that it has not seen.
func (p *Profile) Add(stack []Frame, spent time.Duration) {
	at := root
	for _, frame := range slices.Backward(stack) {
		at = p.follow(edge{at, frame})
	}
	if at != root {
		p.nodes[at].samples++
		p.nodes[at].spent += spent
	}
}

func (p *Profile) follow(e edge) nodeID {
	id, known := p.index[e]
	if !known {
		if p.index == nil {
			p.index = map[edge]nodeID{}
		}
		id = nodeID(len(p.nodes))
		p.index[e], p.nodes = id, append(p.nodes, node{edge: e})
	}
	return id
}
