package quicnet

import (
	"maps"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/tnxrun/tnx/plugins/netplay/internal/bucket"
)

// What one source may do. Many players can share one, behind a router.
var (
	attemptLimit = bucket.Limit{Rate: 1, Burst: 64}
	failureLimit = bucket.Limit{Rate: 0.2, Burst: 8}
)

const (
	// maxJoining bounds the connections that have not proved the password, and maxJoiningEach those of one source.
	maxJoining, maxJoiningEach = 128, 32
	maxSources                 = 4096
)

// A gate limits the attempts to join, by their source: an IPv4 address, or an IPv6 network.
type gate struct {
	mutex   sync.Mutex
	began   time.Time
	sources map[netip.Prefix]*source
	joining int
}

type source struct {
	attempts, failures bucket.Bucket
	joining            int
}

// enter counts an attempt, and returns its source if it is allowed. It must then leave.
func (g *gate) enter(from net.Addr) (*source, bool) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	now, address := time.Since(g.began), from.(*net.UDPAddr).AddrPort().Addr().Unmap()
	key, _ := address.Prefix(min(address.BitLen(), 64)) // The length fits the address.
	if len(g.sources) == maxSources {
		maps.DeleteFunc(g.sources, func(_ netip.Prefix, s *source) bool {
			return s.joining == 0 && s.failures.Room(failureLimit, now) == failureLimit.Burst
		})
	}
	s := g.sources[key]
	if s == nil && len(g.sources) < maxSources {
		s = &source{}
		g.sources[key] = s
	}
	if s == nil || g.joining == maxJoining || s.joining == maxJoiningEach || !s.attempts.Spend(attemptLimit, now, 1) {
		return nil, false
	}
	g.joining++
	s.joining++
	return s, true
}

func (g *gate) leave(s *source) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.joining--
	s.joining--
}

// mayGuess reports whether a source has room for one more wrong password.
func (g *gate) mayGuess(s *source) bool {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return s.failures.Room(failureLimit, time.Since(g.began)) >= 1
}

func (g *gate) failed(s *source) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	s.failures.Spend(failureLimit, time.Since(g.began), 1)
}
