package scripting

import (
	"strings"
	"unsafe"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
	"github.com/tnxrun/tnx/storage"
)

// language is the runtime as a heap.Language.
type language runtime

// statePrefix starts the names of the plugin's state.
const statePrefix = "scripting."

// Owns implements heap.Language.
func (*language) Owns(name string) bool { return strings.HasPrefix(name, statePrefix) }

// Assigns implements heap.Language.
func (l *language) Assigns(name string) bool { return l.assigned[name] }

// Symbol implements heap.Language.
func (l *language) Symbol(v lua51.Value) *heap.Symbol {
	switch fn := lua51.FunctionOf(v); {
	case fn == nil:
		return &heap.Symbol{Name: lua51.ClassOf(v).Name}
	case fn.Builtin != nil:
		return &heap.Symbol{Name: fn.Builtin.Name, Captures: fn.Builtin.Captures}
	default:
		return l.unitOf[fn.Proto.Unit].symbol(fn.Proto.Func)
	}
}

// Hint implements heap.Language.
func (l *language) Hint(v lua51.Value) heap.Hint {
	p := lua51.FunctionOf(v).Proto
	if p == nil {
		return heap.Hint{}
	}
	o := l.unitOf[p.Unit].outline()
	return heap.Hint{Outline: o.text, Place: uint64(o.place[p.Func]), Several: len(l.instances[p]) > 1}
}

// find returns the code that a hint now means, or nil.
func (l *language) find(hint heap.Hint) *lua51.Proto {
	text := hint.Outline.Text()
	protos, known := l.located[unsafe.StringData(text)]
	if !known {
		protos = locate(text, l.unitsByName)
		l.located[unsafe.StringData(text)] = protos
	}
	if hint.Place >= uint64(len(protos)) {
		return nil
	}
	return protos[hint.Place]
}

// NewFunction implements heap.Language.
func (l *language) NewFunction(name string, hint heap.Hint) lua51.Value {
	switch {
	case !hint.Outline.IsNil():
	case name == lua51.GmatchName:
		return l.vm.NewGmatch().Value()
	case name == eachName:
		fn := lua51.NewBuiltin(eachName, nil)
		(*runtime)(l).listEach(lua51.FunctionOf(fn), nil, nil)
		return fn
	}
	p := l.find(hint)
	if p == nil {
		return lua51.Nil
	}
	fn := &lua51.Function{Proto: p}
	for _, v := range p.Captures {
		fn.Cells = append(fn.Cells, p.FileLevel(v))
		if v.FileLevel && p.FileLevel(v) == nil {
			return lua51.Nil // Loading has not come to the code that makes it.
		}
	}
	return fn.Value()
}

// LoadedFunction implements heap.Language.
func (l *language) LoadedFunction(name string, hint heap.Hint, found lua51.Value) lua51.Value {
	fn, p := lua51.FunctionOf(found), l.find(hint)
	switch {
	case len(l.instances[p]) == 1 && !hint.Several:
		return l.instances[p][0].Value()
	case fn != nil && fn.Proto == p && (p != nil || fn.Builtin.Name == name):
		return found
	}
	return lua51.Nil
}

// Object implements heap.Language.
func (l *language) Object(kind heap.Kind, name string, h storage.Handle) lua51.Value {
	rt, c := (*runtime)(l), l.named[name]
	var isEntity bool
	if c != nil {
		_, isEntity = c.Object.(*class)
	}
	switch {
	case kind == heap.KindEntity && (!isEntity || !rt.resolve(h).IsNil()):
		return rt.luaKey(heap.Handle(h))
	case kind == heap.KindEntity:
		return c.Entity(h)
	case c == nil || isEntity:
		return lua51.Nil
	case rt.mains[c] != nil:
		return c.New(0)
	}
	return c.New(h)
}

// Settle implements heap.Language.
func (l *language) Settle(v lua51.Value) {
	if fn := lua51.FunctionOf(v); fn.Builtin != nil && fn.Builtin.Next != nil {
		(*runtime)(l).keepEach(fn)
	}
}
