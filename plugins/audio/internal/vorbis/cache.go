package vorbis

import "errors"

// A few bytes can ask for large codebooks or a large decoder, and a chain can do so again and again.
// So its links share a limit, which is counted in the items of their tables.
const (
	maxChainCost = 1 << 25
	// setupCost stands for the floors, residues and mappings of a setup.
	setupCost = 1 << 17
)

// A setupCache has the setups of a chain. An encoder has only a few, so most links share theirs.
type setupCache struct {
	known map[[2]string]*setup
	cost  int
}

// find returns the setup of a stream, given its packets.
func (c *setupCache) find(packets []packet) (*setup, error) {
	if len(packets) < headerCount || !isHeader(packets[0].data, identificationHeader) ||
		!isHeader(packets[1].data, commentHeader) || !isHeader(packets[2].data, setupHeader) {
		return nil, errors.New("it lacks one of its three headers")
	}
	key := [2]string{string(packets[0].data), string(packets[2].data)}
	s := c.known[key]
	if s == nil {
		var err error
		s, err = readSetup(packets[0].data, packets[2].data)
		if err != nil {
			return nil, err
		}
		c.known[key] = s
		c.cost += setupCost + s.bookSize
	}
	c.cost += s.channels * s.sizes[1]
	if c.cost > maxChainCost {
		return nil, errors.New("it has more chained streams than can be read")
	}
	return s, nil
}
