package lua51

import (
	"slices"
	"strings"

	"github.com/tnxrun/tnx/scripting/internal/lua51/limit"
)

func stringLibrary() map[string]builtin {
	return map[string]builtin{
		"byte":    stringByte,
		"char":    stringChar,
		"find":    stringFind,
		"format":  stringFormat,
		"gfind":   stringGmatch,
		"gmatch":  stringGmatch,
		"gsub":    stringGsub,
		"len":     func(a Args) []Value { return a.giveInteger(len(a.text(1))) },
		"lower":   bytewise(shiftLetters('A', 'a')),
		"match":   stringMatch,
		"rep":     stringRep,
		"reverse": bytewise(slices.Reverse[[]byte]),
		"sub":     stringSub,
		"upper":   bytewise(shiftLetters('a', 'A')),
	}
}

// absolute resolves a position that may count from the end of s.
func absolute(s string, position int) int {
	if position < 0 {
		return max(len(s)+position+1, 0)
	}
	return position
}

// slice returns the bytes of s from first to last inclusive, counting from 1.
func slice(s string, first, last int) string {
	first, last = max(absolute(s, first), 1), min(absolute(s, last), len(s))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

func stringSub(a Args) []Value { return a.giveText(slice(a.text(1), a.integer(2), a.integerOr(3, -1))) }

func stringByte(a Args) []Value {
	s, first := a.text(1), a.integerOr(2, 1)
	s = slice(s, first, a.integerOr(3, first))
	if len(s) > limit.Results {
		a.raise("string slice too long")
	}
	a.charge(len(s))
	return a.giveEach(len(s), func(i int) Value { return Integer(int(s[i])) })
}

func stringChar(a Args) []Value {
	a.charge(len(a.Values))
	out := make([]byte, len(a.Values))
	for i := range out {
		code := a.integer(i + 1)
		if code < 0 || code > 255 {
			a.bad(i+1, "invalid value")
		}
		out[i] = byte(code)
	}
	return a.giveText(string(out))
}

func stringRep(a Args) []Value {
	s, count := a.text(1), max(a.integer(2), 0)
	a.VM.growString(0, len(s)*count)
	return a.giveText(strings.Repeat(s, count))
}

func bytewise(transform func([]byte)) builtin {
	return func(a Args) []Value {
		s := a.text(1)
		a.VM.growString(0, len(s))
		out := []byte(s)
		transform(out)
		return a.giveText(string(out))
	}
}

// shiftLetters changes the case of ASCII letters only.
func shiftLetters(from, to byte) func([]byte) {
	return func(s []byte) {
		for i, c := range s {
			if c-from < 26 {
				s[i] = c - from + to
			}
		}
	}
}
