package lua51_test

import (
	_ "embed"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

//go:embed testdata/faults.lua
var faultsSource string

func TestKnownFaultsOfGopherLua(t *testing.T) {
	s := newSandbox()
	game := s.mustRun(t, faultsSource).(*lua.LTable)
	if _, err := s.Call(game.RawGetString("on_start"), game); err != nil {
		t.Fatal(err)
	}
}
