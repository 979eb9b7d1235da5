package lua51

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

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
		"len":     func(a args) int { return a.giveInteger(len(a.text(1))) },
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

func stringSub(a args) int { return a.giveText(slice(a.text(1), a.integer(2), a.integerOr(3, -1))) }

func stringByte(a args) int {
	s, first := a.text(1), a.integerOr(2, 1)
	s = slice(s, first, a.integerOr(3, first))
	if len(s) > limit.Results {
		a.raise("string slice too long")
	}
	a.charge(len(s))
	for i := range len(s) {
		a.Push(a.vm.integer(int(s[i])))
	}
	return len(s)
}

func stringChar(a args) int {
	a.charge(a.GetTop())
	out := make([]byte, a.GetTop())
	for i := range out {
		code := a.integer(i + 1)
		if code < 0 || code > 255 {
			a.bad(i+1, "invalid value")
		}
		out[i] = byte(code)
	}
	return a.give(lua.LString(out))
}

func stringRep(a args) int {
	s, count := a.text(1), max(a.integer(2), 0)
	a.vm.growString(a.LState, 0, len(s)*count)
	return a.giveText(strings.Repeat(s, count))
}

func bytewise(transform func([]byte)) builtin {
	return func(a args) int {
		out := a.builder()
		out.add(a.text(1))
		transform(out.bytes)
		return a.give(out.value())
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
