package pattern

import "github.com/tnxrun/tnx/scripting/internal/lua51/limit"

// classAt returns the text at p that stands for one byte: a literal, ".", an
// escape or a set.
func (m *Matcher) classAt(p int) string {
	rest := m.Pattern[p:]
	switch rest[0] {
	case '%':
		if len(rest) == 1 {
			m.Host.Fail("malformed pattern (ends with '%')")
		}
		return rest[:2]
	case '[':
		first := 1 // where even ']' is a member
		if byteAt(rest, 1) == '^' {
			first = 2
		}
		for i := first; i < len(rest); i++ {
			if rest[i] == '%' {
				i++
			} else if rest[i] == ']' && i > first {
				m.countSteps(i / limit.BytesPerInstruction)
				return rest[:i+1]
			}
		}
		m.Host.Fail("malformed pattern (missing ']')")
	}
	return rest[:1]
}

// accepts reports whether the subject has a byte at s, and it is in class.
func (m *Matcher) accepts(class string, s int) bool {
	if s >= len(m.Subject) {
		return false
	}
	m.countSteps(1 + len(class)/limit.BytesPerInstruction)
	switch c := m.Subject[s]; class[0] {
	case '.':
		return true
	case '%':
		return inEscape(class[1], c)
	case '[':
		return inSet(class, c)
	default:
		return class[0] == c
	}
}

func inSet(set string, c byte) bool {
	members, found := set[1:len(set)-1], true
	if members[0] == '^' {
		members, found = members[1:], false
	}
	for members != "" {
		width, hit := 1, members[0] == c
		if len(members) > 1 && members[0] == '%' {
			width, hit = 2, inEscape(members[1], c)
		} else if len(members) > 2 && members[1] == '-' {
			width, hit = 3, members[0] <= c && c <= members[2]
		}
		if hit {
			return found
		}
		members = members[width:]
	}
	return !found
}

// inEscape tests c against "%" and a letter, in the C locale.
func inEscape(letter, c byte) bool {
	if !isLetter(letter) {
		return letter == c
	}
	var in bool
	switch letter | lowerCase {
	case 'a':
		in = isLetter(c)
	case 'c':
		in = c < ' ' || c == 0x7f
	case 'd':
		in = isDigit(c)
	case 'l':
		in = 'a' <= c && c <= 'z'
	case 'p':
		in = ' ' < c && c < 0x7f && !isLetter(c) && !isDigit(c)
	case 's':
		in = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		in = 'A' <= c && c <= 'Z'
	case 'w':
		in = isLetter(c) || isDigit(c)
	case 'x':
		in = isDigit(c) || 'a' <= c|lowerCase && c|lowerCase <= 'f'
	case 'z':
		in = c == 0
	default:
		return letter == c
	}
	return in == (letter&lowerCase != 0)
}

const lowerCase = 0x20

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|lowerCase && c|lowerCase <= 'z' }
