package scripting

import (
	"fmt"
	"path"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/framework/textfile"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

// fileWork is the time that reading a module may take on a slow disk, in instructions.
const fileWork = 20_000

func (m *mod) require(a lua51.Args) []lua51.Value {
	rt := m.rt
	owner, file := m, nameArgument(a, "require", 1)
	if prefix, rest, qualified := strings.Cut(file, ":"); qualified {
		owner, file = m.dependency(prefix), rest
		if owner == nil {
			rt.vm.Raise("mod "+prefix+" is not a loaded dependency of "+m.Name, "add it to depends in "+m.Path("mod.toml"))
		}
	}
	if file == "bit" && owner == m && !m.bit.IsNil() {
		return a.Give(m.bit)
	}
	name, file := file, owner.moduleFile(file)
	result, started := owner.required[file]
	switch {
	case started && result.IsNil():
		rt.vm.Raise(file+" is required while it is still loading", "move what the files share into a third that requires neither")
	case (!started || owner.late[file]) && rt.loaded && !rt.running.test:
		rt.vm.Raise(file+" is required for the first time after loading has ended", "call require at the top of the file, outside any function")
	case !started:
		var err error
		owner.required[file], owner.late[file] = lua51.Nil, rt.loaded
		rt.vm.Excuse(fileWork)
		result, err = owner.execute(file, "required", []lua51.Value{heap.String(name)})
		if err != nil {
			delete(owner.required, file)
			rt.check(err)
		}
		if result.IsNil() {
			result = heap.Bool(true)
		}
		owner.required[file] = result
	}
	return a.Give(result)
}

// sourceCost prices a byte of source in instructions, and chunkCost each chunk.
const sourceCost, chunkCost = 20, 2000

// loadString is for libraries that write some of their own code. It is only for loading, since
// a save has no code in it: loading it must make that again.
func (m *mod) loadString(a lua51.Args) []lua51.Value {
	rt, source := m.rt, nameArgument(a, "loadstring", 1)
	if rt.loaded {
		rt.vm.Raise("loadstring can only be called while scripts are loading", "call it at the top of the file, or write the code as a function")
	}
	rt.vm.Charge(chunkCost + sourceCost*len(source))
	path := fmt.Sprintf("[string %016x]", xxhash.Sum64String(source))
	text := textfile.Decode([]byte(source))
	m.addFile(&file{path: path, source: text, generated: true})
	chunk, err := rt.vm.Load(m.chunkName(path), text, m.globals)
	if err != nil {
		return a.Give(lua51.Nil, heap.String(err.Error()))
	}
	rt.addUnit(m, chunk, "again")
	return a.Give(chunk)
}

// moduleFile returns the file that a name means: Lua's "lib.util", or a path, "lib/util" or
// "lib/util.lua". Without its extension, it may also be a folder that has an init.lua.
func (m *mod) moduleFile(name string) string {
	if strings.HasSuffix(name, ".lua") {
		return path.Clean(name)
	}
	if !strings.Contains(name, "/") {
		name = strings.ReplaceAll(name, ".", "/")
	}
	file, index := path.Clean(name+".lua"), path.Clean(name+"/init.lua")
	if _, known := m.required[file]; known {
		return file
	}
	if !m.folders[file] && (!m.rt.loaded || m.rt.running.test) && m.HasFile(index) && !m.HasFile(file) {
		m.folders[file] = true
	}
	if m.folders[file] {
		return index
	}
	return file
}

// dependency returns the mod itself or one that it depends on, directly or not.
func (m *mod) dependency(name string) *mod {
	seen := map[*schema.Mod]bool{}
	for queue := []*schema.Mod{m.Mod}; len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; next.Name == name && m.isClient {
			return m.rt.mods[next].clientTwin(m.directory)
		} else if next.Name == name {
			return m.rt.mods[next]
		} else if !seen[next] {
			seen[next], queue = true, append(queue, next.Depends...)
		}
	}
	return nil
}
