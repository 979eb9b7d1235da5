package resolve_test

import (
	"fmt"
	"testing"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
	"github.com/tnxrun/tnx/scripting/internal/lua51/syntax"
)

func chunkOf(t *testing.T, src string) *resolve.Chunk {
	t.Helper()
	tree, err := syntax.Parse([]byte(src))
	if err != nil {
		t.Fatal(err)
	}
	chunk, err := resolve.Resolve("m.lua", tree)
	if err != nil {
		t.Fatal(err)
	}
	return chunk
}

func TestWhichVariablesAreShared(t *testing.T) {
	for src, want := range map[string]bool{
		`local v = 1; v = 2`:                          false,
		`local v = 1; return function() return v end`: false,
		`local v = 1; return function() v = 2 end`:    true,
		`local v = 1; return function(v) v = 2 end`:   false,
		`local function v() return v() end`:           true,
		`local v = function() return v() end`:         false,
	} {
		chunk := chunkOf(t, src)
		v := chunk.Declared(chunk.Main.Node.Stmts[0])[0]
		if got := v.Shared(); got != want {
			t.Errorf("%s: shared is %t, want %t", src, got, want)
		}
	}
}

func TestAChargeCoversOnlyWhatIsSureToRun(t *testing.T) {
	const long = "a.b = a.b + a.c * a.d; "
	chunk := chunkOf(t, "while x do "+long+"if y then break end; "+long+long+long+"end")
	loop := chunk.Main.Node.Stmts[0].(*ast.WhileStmt)
	if got := fmt.Sprint(chunk.Main.Cost, chunk.Round(loop), chunk.Before(loop.Stmts[0]), chunk.Before(loop.Stmts[2])); got != "1 4 0 9" {
		t.Errorf("the call, the round, the first stretch and the second cost %s, want 1 4 0 9", got)
	}
}
