package lua51

import (
	"strings"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51/number"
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

func (h patternHost) Charge(steps int)    { h.vm.Charge(steps + 1) }
func (h patternHost) Fail(message string) { panic(h.vm.newError(message, "")) }

func (a Args) search() *search {
	s := &search{vm: a.VM}
	s.Host, s.Subject = patternHost{a.VM}, a.text(1)
	s.Pattern, s.anchored = strings.CutPrefix(a.text(2), "^")
	return s
}

// offset returns where in the subject find or match begins, counting from 0.
func (a Args) offset(subject string) int {
	return min(max(absolute(subject, a.integerOr(3, 1))-1, 0), len(subject))
}

// from finds the first match at or after an offset.
func (s *search) from(offset int) bool {
	for s.start = offset; s.start <= len(s.Subject); s.start++ {
		s.end = s.MatchAt(s.start)
		if s.end != pattern.NoMatch {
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
func (s *search) capture(i int) Value {
	if i == 0 && s.Captures() == 0 {
		return heap.String(s.matched())
	}
	c := s.Capture(i)
	if c.Position {
		return Integer(c.Start + 1)
	}
	return heap.String(s.Subject[c.Start:c.End])
}

// captures returns the given values and then the captures, of which there are at least so many.
func (s *search) captures(a Args, least int, first ...Value) []Value {
	return a.giveEach(len(first)+max(s.Captures(), least), func(i int) Value {
		if i < len(first) {
			return first[i]
		}
		return s.capture(i - len(first))
	})
}

func stringFind(a Args) []Value {
	subject, needle := a.text(1), a.text(2)
	offset := a.offset(subject)
	a.VM.chargeBytes(len(needle))
	if a.Get(4).Truth() || !strings.ContainsAny(needle, "^$*+?.([%-") {
		skipped := strings.Index(subject[offset:], needle)
		if skipped < 0 {
			a.VM.chargeBytes(len(subject) - offset)
			return a.Give(Nil)
		}
		a.VM.chargeBytes(skipped)
		return a.Give(Integer(offset+skipped+1), Integer(offset+skipped+len(needle)))
	}
	s := a.search()
	if !s.from(offset) {
		return a.Give(Nil)
	}
	return s.captures(a, 0, Integer(s.start+1), Integer(s.end))
}

func stringMatch(a Args) []Value {
	s := a.search()
	if !s.from(a.offset(s.Subject)) {
		return a.Give(Nil)
	}
	return s.captures(a, 1)
}

func stringGmatch(a Args) []Value {
	cells := [...]Cell{heap.Copy(heap.String(a.text(1))), heap.Copy(heap.String(a.text(2))), {Value: Integer(0)}}
	fn := a.VM.NewGmatch()
	for i := range cells {
		fn.Cells[i] = &cells[i]
	}
	return a.Give(fn.Value())
}

// GmatchName is that of the builtin that gmatch returns.
const GmatchName = "gmatch iterator"

var gmatchCaptures = []heap.Capture{{Name: "subject"}, {Name: "pattern"}, {Name: "offset", Assigned: true}}

// NewGmatch returns such a builtin, whose Cells are for the caller to set.
func (vm *VM) NewGmatch() *Function {
	s := &search{vm: vm}
	s.Host = patternHost{vm}
	fn := FunctionOf(NewBuiltin(GmatchName, func(a Args) []Value {
		cells := a.function().Cells
		if cells[2].WhyFrozen() != "" {
			panic(a.VM.frozenError("advance a gmatch iterator", frozenByLoad))
		}
		s.Subject, s.Pattern = cells[0].Value.Text(), cells[1].Value.Text()
		if !s.from(int(min(max(number.Integer(cells[2].Value.Float()), 0), int64(len(s.Subject)+1)))) {
			return nil
		}
		a.VM.SetCell(cells[2], Integer(s.resume()))
		return s.captures(a, 1)
	}))
	fn.Cells, fn.Builtin.Captures = make([]*Cell, len(gmatchCaptures)), gmatchCaptures
	return fn
}

func stringGsub(a Args) []Value {
	s, replacement := a.search(), a.Get(3)
	most := a.integerOr(4, len(s.Subject)+1)
	template, isTemplate := asString(replacement)
	if kind := TypeName(replacement); !isTemplate && kind != "table" && kind != "function" {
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
		count++
		if s.anchored {
			break
		}
	}
	out.add(s.Subject[copied:])
	return a.Give(out.value(), Integer(count))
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
		s.vm.Charge(1)
		template = rest[1:]
	}
}

// lookUp asks a function or table what replaces the last match.
func (s *search) lookUp(a Args, replacement Value) string {
	var v Value
	if replacement.Is(heap.KindFunction) {
		v = a.VM.invoke(replacement, s.captures(a, 1)...)
	} else {
		v = a.VM.Index(replacement, s.capture(0))
	}
	if !v.Truth() {
		return s.matched()
	}
	text, ok := asString(v)
	if !ok {
		a.raise("invalid replacement value (a " + TypeName(v) + ")")
	}
	return text
}
