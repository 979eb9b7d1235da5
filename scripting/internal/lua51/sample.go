package lua51

import (
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/tnxrun/tnx/scripting/internal/lua51/codegen"
)

// samplePeriod is how long scripts run between samples. Walking the stack takes about a hundredth of it.
const samplePeriod = 100 * time.Microsecond

// A sampler counts the time for which scripts run. At the first checkpoint after each
// samplePeriod of that, it gives all the time to the stack that is running.
type sampler struct {
	resumed   time.Time
	unsampled time.Duration
}

func (s *sampler) resume() { s.resumed = time.Now() }

// lap returns the time since the last lap or resume, and adds it to what is unsampled.
func (s *sampler) lap() time.Duration {
	lap := time.Since(s.resumed)
	s.resumed, s.unsampled = s.resumed.Add(lap), s.unsampled+lap
	return lap
}

func (vm *VM) sampleCheckpoint() {
	if vm.depth == 0 {
		return
	}
	s := &vm.sampler
	s.lap()
	if s.unsampled >= samplePeriod {
		vm.options.Sample(vm.trace(), s.unsampled)
		s.unsampled = 0
		s.resume()
	}
}

// sampleReturn ends an outermost call. If that did something slow in Go after its last
// checkpoint, the function itself is charged, and not whatever runs next.
func (vm *VM) sampleReturn(fn lua.LValue) {
	if lap := vm.sampler.lap(); lap >= samplePeriod {
		vm.sampler.unsampled -= lap
		vm.options.Sample(EntryStack(fn), lap)
	}
}

// EntryStack returns the stack of a call of fn at the line that defines it, or nil if it is not a Lua function.
func EntryStack(fn lua.LValue) []Frame {
	if fn, ok := fn.(*lua.LFunction); ok {
		if info := codegen.InfoOf(fn); info != nil {
			return []Frame{{File: info.File, Line: info.Func.Line(), Function: info.Name}}
		}
	}
	return nil
}
