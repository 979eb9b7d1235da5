package lua51

import lua "github.com/yuin/gopher-lua"

// A Key is the name of a member of an Object. IDs are dense from 0 within a VM,
// so a host can index a slice with one.
//
// A name that VM.Key has not interned may arrive with an ID of -1.
type Key struct {
	Name string
	ID   int
}

// An Object is a Go value whose members a script reads, writes and calls. Its
// Type must be lua.LTUserData, it must be comparable, and its String is what
// tostring gives.
//
// Get and Set may Raise. They must not Call back into Lua, and a Get may be
// repeated, so it must have no effect that a script could see.
type Object interface {
	lua.LValue
	Get(ls *lua.LState, key *Key) lua.LValue
	Set(ls *lua.LState, key *Key, v lua.LValue)
}

// A Numeric is an Object whose numbers arithmetic can read and write without boxing
// them. Each method reports false, having done nothing, to leave a member to Get or Set.
type Numeric interface {
	GetNumber(key *Key) (float64, bool)
	SetNumber(key *Key, v float64) bool
}

// A Table is a Go value that scripts cannot tell from a table, except that it
// takes no metatable. Its Type must be lua.LTUserData, and it must be comparable.
//
// Index and SetIndex are bound by the same rules as an Object's Get and Set.
// SetIndex is never given a nil or NaN key. Next returns lua.LNil at the end.
type Table interface {
	lua.LValue
	Index(ls *lua.LState, key lua.LValue) lua.LValue
	SetIndex(ls *lua.LState, key, v lua.LValue)
	Len() int
	Next(ls *lua.LState, key lua.LValue) (k, v lua.LValue)
}

// A Mover is a Table with items that read as nil but still hold their place in a
// list. table.insert and table.remove shift its items with Move.
type Mover interface {
	Move(ls *lua.LState, from, to int)
}

// Key interns a name.
func (vm *VM) Key(name string) *Key {
	key := vm.keys[name]
	if key == nil {
		key = &Key{Name: name, ID: len(vm.keys)}
		vm.keys[name] = key
	}
	return key
}

func (vm *VM) isMember(name string) bool {
	if vm.options.Members == nil || !vm.options.Members(name) {
		return false
	}
	vm.Key(name)
	return true
}

// lookUpKey does not intern, so a script cannot grow the table of keys.
func (vm *VM) lookUpKey(name string) *Key {
	if key := vm.keys[name]; key != nil {
		return key
	}
	return &Key{Name: name, ID: -1}
}

func (vm *VM) memberKey(ls *lua.LState, object Object, key lua.LValue) *Key {
	name, ok := key.(lua.LString)
	if !ok {
		Raise(ls, "attempt to index "+object.String()+" with a "+typeName(key)+" key", "its members have names")
	}
	return vm.lookUpKey(string(name))
}

// installHostValues gives all Objects and Tables one hidden metatable.
func (vm *VM) installHostValues() {
	meta := vm.root.CreateTable(0, 2)
	meta.RawSetString("__index", vm.root.NewFunction(func(ls *lua.LState) int {
		switch v := ls.Get(1).(type) {
		case Object:
			return results(ls, v.Get(ls, vm.memberKey(ls, v, ls.Get(2))))
		case Table:
			return results(ls, v.Index(ls, ls.Get(2)))
		default:
			panic(vm.misuse("index", v, 0))
		}
	}))
	meta.RawSetString("__newindex", vm.root.NewFunction(vm.setIndex))
	vm.root.SetMetatable(anyHostValue{}, meta)
}

// anyHostValue stands for its type, since gopher-lua keeps one metatable for all
// userdata that are not its own.
type anyHostValue struct{}

func (anyHostValue) String() string       { return "userdata" }
func (anyHostValue) Type() lua.LValueType { return lua.LTUserData }
