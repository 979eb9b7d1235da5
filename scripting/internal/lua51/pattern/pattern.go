// Package pattern matches Lua 5.1 patterns by backtracking, and charges for
// every step so that no pattern can run unchecked.
package pattern

import "github.com/tnxrun/tnx/scripting/internal/lua51/limit"

// Host pays for a match and reports its faults.
type Host interface {
	// Charge accounts for work. It may panic to abandon the match.
	Charge(steps int)
	// Fail reports a malformed pattern, and must not return.
	Fail(message string)
}

// A Capture is a range of the subject.
type Capture struct {
	Start, End int
	Position   bool // it is "()", which captures only its Start
}

// NoMatch is the end of a match that failed.
const NoMatch = -1

const (
	stillOpen   = -1 // as the End of a Capture
	chargeEvery = 256
)

// A Matcher applies one pattern to one subject. A leading '^' is the caller's
// to remove, since only some of Lua's functions treat it as an anchor.
type Matcher struct {
	Host             Host
	Subject, Pattern string

	captures  []Capture
	depth     int
	uncharged int
}

// MatchAt returns the end of the match that begins at start, or NoMatch.
func (m *Matcher) MatchAt(start int) int {
	m.captures = m.captures[:0]
	end := m.match(start, 0)
	m.Host.Charge(m.uncharged)
	m.uncharged = 0
	return end
}

// Captures counts those of the last match.
func (m *Matcher) Captures() int { return len(m.captures) }

// Capture returns one from the last match, counting from 0.
func (m *Matcher) Capture(i int) Capture {
	if i >= len(m.captures) {
		m.Host.Fail("invalid capture index")
	}
	if m.captures[i].End == stillOpen {
		m.Host.Fail("unfinished capture")
	}
	return m.captures[i]
}

func (m *Matcher) countSteps(steps int) {
	m.uncharged += steps
	if m.uncharged >= chargeEvery {
		m.Host.Charge(m.uncharged)
		m.uncharged = 0
	}
}

// match matches Pattern[p:] against Subject[s:].
func (m *Matcher) match(s, p int) int {
	m.depth++
	if m.depth > limit.PatternDepth {
		m.Host.Fail("pattern too complex")
	}
	for s != NoMatch && p < len(m.Pattern) {
		m.countSteps(1)
		s, p = m.item(s, p)
	}
	m.depth--
	return s
}

// item matches the item at p, and returns where subject and pattern go on. An
// item that may backtrack matches the rest of the pattern too.
func (m *Matcher) item(s, p int) (int, int) {
	end := len(m.Pattern)
	switch c, next := m.Pattern[p], byteAt(m.Pattern, p+1); {
	case c == '(' && next == ')':
		return m.openCapture(Capture{Start: s, End: s, Position: true}, p+2), end
	case c == '(':
		return m.openCapture(Capture{Start: s, End: stillOpen}, p+1), end
	case c == ')':
		return m.closeCapture(s, p+1), end
	case c == '$' && p+1 == end:
		return keep(s, s == len(m.Subject)), end
	case c == '%' && next == 'b':
		return m.balanced(s, p+2), p + 4
	case c == '%' && next == 'f':
		return m.frontier(s, p+2)
	case c == '%' && isDigit(next):
		return m.backReference(s, int(next)-'1'), p + 2
	}
	class := m.classAt(p)
	p += len(class)
	switch byteAt(m.Pattern, p) {
	case '?':
		if m.accepts(class, s) {
			if matched := m.match(s+1, p+1); matched != NoMatch {
				return matched, end
			}
		}
		return s, p + 1
	case '*':
		return m.longest(class, s, s, p+1), end
	case '+':
		return m.longest(class, s, s+1, p+1), end
	case '-':
		return m.shortest(class, s, p+1), end
	}
	return keep(s+1, m.accepts(class, s)), p
}

func keep(s int, matched bool) int {
	if matched {
		return s
	}
	return NoMatch
}

// byteAt returns s[i], or 0 outside s.
func byteAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

func (m *Matcher) longest(class string, s, least, p int) int {
	for m.accepts(class, s) {
		s++
	}
	for ; s >= least; s-- {
		if end := m.match(s, p); end != NoMatch {
			return end
		}
	}
	return NoMatch
}

func (m *Matcher) shortest(class string, s, p int) int {
	for ; ; s++ {
		if end := m.match(s, p); end != NoMatch || !m.accepts(class, s) {
			return end
		}
	}
}

func (m *Matcher) openCapture(c Capture, p int) int {
	n := len(m.captures)
	if n == limit.Captures {
		m.Host.Fail("too many captures")
	}
	m.captures = append(m.captures, c)
	end := m.match(c.Start, p)
	if end == NoMatch {
		m.captures = m.captures[:n]
	}
	return end
}

func (m *Matcher) closeCapture(s, p int) int {
	i := len(m.captures) - 1
	for i >= 0 && m.captures[i].End != stillOpen {
		i--
	}
	if i < 0 {
		m.Host.Fail("invalid pattern capture")
	}
	m.captures[i].End = s
	end := m.match(s, p)
	if end == NoMatch {
		m.captures[i].End = stillOpen
	}
	return end
}

func (m *Matcher) backReference(s, i int) int {
	if i < 0 || i >= len(m.captures) || m.captures[i].End == stillOpen {
		m.Host.Fail("invalid capture index")
	}
	c := m.captures[i]
	text := m.Subject[c.Start:c.End]
	m.countSteps(len(text) / limit.BytesPerInstruction)
	end := s + len(text)
	return keep(end, !c.Position && end <= len(m.Subject) && m.Subject[s:end] == text)
}

func (m *Matcher) balanced(s, p int) int {
	if p+2 > len(m.Pattern) {
		m.Host.Fail("unbalanced pattern")
	}
	opener, closer := m.Pattern[p], m.Pattern[p+1]
	if s == len(m.Subject) || m.Subject[s] != opener {
		return NoMatch
	}
	for depth := 1; s+1 < len(m.Subject); {
		m.countSteps(1)
		s++
		switch m.Subject[s] {
		case closer:
			depth--
			if depth == 0 {
				return s + 1
			}
		case opener:
			depth++
		}
	}
	return NoMatch
}

func (m *Matcher) frontier(s, p int) (int, int) {
	if byteAt(m.Pattern, p) != '[' {
		m.Host.Fail("missing '[' after '%f' in pattern")
	}
	set := m.classAt(p)
	return keep(s, !inSet(set, byteAt(m.Subject, s-1)) && inSet(set, byteAt(m.Subject, s))), p + len(set)
}
