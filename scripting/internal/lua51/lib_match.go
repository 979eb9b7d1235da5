package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/pattern"
)

// A search is a pattern being matched on behalf of a script.
type search struct {
	pattern.Matcher
	vm         *VM
	anchored   bool
	start, end int // of the last match
}

// patternHost is the VM as the matcher sees it.
type patternHost struct{ vm *VM }

func (h patternHost) Charge(steps int)    { h.vm.budget.spend(steps + 1) }
func (h patternHost) Fail(message string) { panic(h.vm.newError(message, "")) }

func (a args) search() *search {
	s := &search{vm: a.vm}
	s.Host, s.Subject = patternHost{a.vm}, a.text(1)
	s.Pattern, s.anchored = strings.CutPrefix(a.text(2), "^")
	return s
}

// offset returns where in the subject find or match begins, counting from 0.
func (a args) offset(subject string) int {
	return min(max(absolute(subject, a.integerOr(3, 1))-1, 0), len(subject))
}

// from finds the first match at or after an offset.
func (s *search) from(offset int) bool {
	for s.start = offset; s.start <= len(s.Subject); s.start++ {
		if s.end = s.MatchAt(s.start); s.end != pattern.NoMatch {
			return true
		}
		if s.anchored {
			break
		}
	}
	return false
}

// resume returns where to look for the next match, which is past an empty one.
func (s *search) resume() int { return max(s.end, s.start+1) }

func (s *search) matched() string { return s.Subject[s.start:s.end] }

// capture counts from 0. A pattern with no captures has the whole match as one.
func (s *search) capture(i int) lua.LValue {
	if i == 0 && s.Captures() == 0 {
		return lua.LString(s.matched())
	}
	c := s.Capture(i)
	if c.Position {
		return s.vm.integer(c.Start + 1)
	}
	return lua.LString(s.Subject[c.Start:c.End])
}

func (s *search) pushCaptures(ls *lua.LState, least int) int {
	count := max(s.Captures(), least)
	for i := range count {
		ls.Push(s.capture(i))
	}
	return count
}

func stringFind(a args) int {
	subject, needle := a.text(1), a.text(2)
	offset := a.offset(subject)
	a.vm.chargeBytes(len(needle))
	if lua.LVAsBool(a.Get(4)) || !strings.ContainsAny(needle, "^$*+?.([%-") {
		skipped := strings.Index(subject[offset:], needle)
		if skipped < 0 {
			a.vm.chargeBytes(len(subject) - offset)
			return a.give(lua.LNil)
		}
		a.vm.chargeBytes(skipped)
		return a.give(a.vm.integer(offset+skipped+1), a.vm.integer(offset+skipped+len(needle)))
	}
	s := a.search()
	if !s.from(offset) {
		return a.give(lua.LNil)
	}
	return a.give(a.vm.integer(s.start+1), a.vm.integer(s.end)) + s.pushCaptures(a.LState, 0)
}

func stringMatch(a args) int {
	s := a.search()
	if !s.from(a.offset(s.Subject)) {
		return a.give(lua.LNil)
	}
	return s.pushCaptures(a.LState, 1)
}

func stringGmatch(a args) int {
	vm, subject, text := a.vm, a.text(1), a.text(2)
	// The position is an upvalue of the iterator, so that Freeze can see it.
	position := &cursor{}
	step := func(ls *lua.LState) int {
		if position.frozen {
			panic(vm.frozenError("advance a gmatch iterator", frozenByLoad))
		}
		s := search{vm: vm, Matcher: pattern.Matcher{Host: patternHost{vm}, Subject: subject, Pattern: text}}
		if !s.from(position.offset) {
			return 0
		}
		position.offset = s.resume()
		return s.pushCaptures(ls, 1)
	}
	return a.give(a.NewClosure(step, lua.LString("gmatch iterator"), position))
}

// A cursor is the changing part of a gmatch iterator.
type cursor struct {
	offset int
	frozen bool
}

func (*cursor) String() string       { return "cursor" }
func (*cursor) Type() lua.LValueType { return lua.LTChannel }

func stringGsub(a args) int {
	s, replacement := a.search(), a.Get(3)
	most := a.integerOr(4, len(s.Subject)+1)
	template, isTemplate := asString(replacement)
	if kind := typeName(replacement); !isTemplate && kind != "table" && kind != "function" {
		a.bad(3, "string/function/table expected")
	}
	out, copied, count := a.builder(), 0, 0
	for offset := 0; count < most && s.from(offset); offset = s.resume() {
		out.add(s.Subject[copied:s.start])
		if isTemplate {
			s.expand(&out, template)
		} else {
			out.add(s.lookUp(a, replacement))
		}
		copied = s.end
		if count++; s.anchored {
			break
		}
	}
	out.add(s.Subject[copied:])
	return a.give(out.value(), a.vm.integer(count))
}

func (s *search) expand(out *builder, template string) {
	for {
		literal, rest, escaped := strings.Cut(template, "%")
		out.add(literal)
		switch {
		case !escaped:
			return
		case rest == "":
			s.Host.Fail("invalid use of '%' in replacement string")
		case rest[0] == '0':
			out.add(s.matched())
		case '1' <= rest[0] && rest[0] <= '9':
			text, _ := asString(s.capture(int(rest[0] - '1')))
			out.add(text)
		default:
			out.add(rest[:1])
		}
		s.vm.budget.spend(1)
		template = rest[1:]
	}
}

// lookUp asks a function or table what replaces the last match.
func (s *search) lookUp(a args, replacement lua.LValue) string {
	var v lua.LValue
	if replacement.Type() == lua.LTFunction {
		a.Push(replacement)
		a.Call(s.pushCaptures(a.LState, 1), 1)
		v = a.Get(-1)
		a.Pop(1)
	} else {
		v = a.GetTable(replacement, s.capture(0))
	}
	if lua.LVIsFalse(v) {
		return s.matched()
	}
	text, ok := asString(v)
	if !ok {
		a.raise("invalid replacement value (a " + typeName(v) + ")")
	}
	return text
}
