package roundtrip_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework"
)

// These write the bytes of state as docs/formats.md gives them.

func uvarint(n int) []byte { return binary.AppendUvarint(nil, uint64(n)) }
func text(s string) []byte { return slices.Concat([]byte{2}, uvarint(len(s)), []byte(s)) }
func ref(n int) []byte     { return append([]byte{5}, uvarint(n)...) }
func again(n int) []byte   { return append([]byte{9}, uvarint(n)...) }

func made(first byte, content ...[]byte) []byte {
	return slices.Concat([]byte{first, 1, 0, 0, 0, 0, 0, 0, 0}, slices.Concat(content...), []byte{0})
}

func table(entries ...[]byte) []byte { return made(5, []byte{2 | 16, 0}, slices.Concat(entries...)) }

// stateWith has the list as tnx.state, which is object 2. String 0 is its name.
func stateWith(length int, list []byte, objects ...[]byte) []byte {
	return slices.Concat(table(text("scripting.mod.game"), ref(2)), made(5|16, []byte{0}),
		made(5, []byte{1 | 16}, uvarint(length), list), slices.Concat(objects...))
}

func TestCraftedStateCostsInProportionToItsLength(t *testing.T) {
	const n = 20_000
	long, root := strings.Repeat("k", n), []byte{5 | 32, 0, 0, 0, 0, 0}
	many := func(part func(i int) []byte) (all []byte) {
		for i := range n {
			all = append(all, part(i)...)
		}
		return all
	}
	each := many(func(i int) []byte { return ref(3 + i) })
	function := func(outline []byte, place int, captures ...[]byte) []byte {
		return made(6, again(0), outline, uvarint(place), []byte{0}, slices.Concat(captures...))
	}
	for name, c := range map[string]struct {
		state []byte
		says  string
	}{
		"a chain of tables": {stateWith(1, ref(3), many(func(i int) []byte { return table(again(0), ref(3+(i+1)%n)) })), ""},
		"a chain of ways": {
			stateWith(0, nil, root, many(func(i int) []byte {
				return slices.Concat([]byte{5 | 32}, ref(3+i), []byte{0}, again(0), []byte{8, 0, 0})
			})),
			"is gone, with what has been written to it",
		},
		"one table patched many times": {
			stateWith(0, nil, root, many(func(int) []byte {
				return slices.Concat([]byte{5 | 32}, ref(3), []byte{0}, text("game:_G"), []byte{16, 0, 0})
			})),
			"table game:_G is gone",
		},
		"a long value": {stateWith(n+1, slices.Concat(text(long), bytes.Repeat(again(1), n))), ""},
		"a long key": {
			stateWith(n+1, slices.Concat(text(long), each), bytes.Repeat(table(again(1), again(0)), n)), "its state is malformed",
		},
		"a long outline": {stateWith(n+1, slices.Concat(text(long), each), bytes.Repeat(function(again(1), 1), n)), "is gone"},
		"many namesakes": {
			stateWith(1, ref(3), function(text(`"game/main.lua"`+strings.Repeat(` 0 "f" 1234 0`, n)), 5)), "is gone",
		},
		"a deep outline": {
			stateWith(1, ref(3), function(text(`"game/main.lua"`+string(many(func(i int) []byte { return fmt.Appendf(nil, ` %d "f" 1234 0`, i) }))), n)), "is gone",
		},
		"a lost function held many times": {
			stateWith(n, bytes.Repeat(ref(3), n), function(text(`"game/main.lua" 0 "f" 1234 0 1 "anonymous function" 5678 0`), 2,
				bytes.Repeat(slices.Concat(again(0), again(0)), n))), "now uses the variable x",
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := mods("game/main.lua", "local function f(x) return function() return x end end; return {}")
			file := withSection(saveBytes(t, world(t, o)), "STAT", append(uvarint(len(c.state)), c.state...))
			baseline := allocated(func() { world(t, o) })
			o.Save, o.AcceptLoss = readSave(t, file), true
			defer debug.SetMaxStack(debug.SetMaxStack(512 << 10))
			var app *framework.App
			var err error
			if cost := allocated(func() { app, err = tryWorld(t, o) }); cost > baseline+400*uint64(len(file)) {
				t.Errorf("%d bytes cost %d", len(file), cost-baseline)
			}
			if err == nil {
				step(t, app, 1)
				saveBytes(t, app)
				err = app.Warnings()
			}
			requireText(t, err, c.says)
			if c.says == "" && render(err) != "" {
				t.Error(render(err))
			}
		})
	}
}

// Pieces of one string share its memory, but not its place in a file.
func TestStateTooLargeForAFileIsRefusedCheaply(t *testing.T) {
	app := world(t, game("", `update = function()
  tnx.state.text = tnx.state.text or ("xy"):rep(2e6)
  tnx.state.pieces = tnx.state.pieces or {}
  for i = 1, 50 do table.insert(tnx.state.pieces, tnx.state.text:sub(tnx.tick * 50 + i)) end
end`))
	step(t, app, 40) // 8 GB of pieces
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	requireText(t, app.Save(io.Discard), "too much state for a file")
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 300<<20 {
		t.Errorf("the refusal took %d MB", used>>20)
	}
}
