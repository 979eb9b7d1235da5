package lower_test

import (
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lower"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

func TestAWrittenRecordIsGuardedInFewPlaces(t *testing.T) {
	const written = `do local v = { x = 1, y = 2 } v.x = a a = v.x + v.y end `
	for _, c := range []struct {
		body            string
		resumes, tables int
	}{
		{`do local v = {} v.x = a v.y = a return v.x end`, 0, 0},
		{written, 1, 0},
		{strings.Repeat(written, 100), 64, 36},
	} {
		vm := lua51.New(lua51.Options{Ordinary: true})
		chunk, err := vm.Load("m.lua", []byte("local a = ... "+c.body), vm.NewGlobals(heap.Ordinary))
		if err != nil {
			t.Fatal(err)
		}
		compiler := &lower.Compiler{VM: vm}
		got := compiler.Program(compiler.Code(lua51.FunctionOf(chunk)), nil).String()
		if resumes, tables := count(got, "resume"), count(got, "table"); resumes != c.resumes || tables != c.tables {
			t.Errorf("%.80s: %d resumes and %d tables, want %d and %d", c.body, resumes, tables, c.resumes, c.tables)
		}
	}
}
