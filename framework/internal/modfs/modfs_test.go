package modfs

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"
)

func TestAccentsAreComposed(t *testing.T) {
	files := New(fstest.MapFS{"e\u0301te\u0301/cafe\u0301": {Data: []byte("one")}, "f": {}, "n\u00e9": {Data: []byte("two")}})
	for name, want := range map[string]string{"\u00e9t\u00e9/caf\u00e9": "one", "e\u0301te\u0301/caf\u00e9": "one", "ne\u0301": "two"} {
		if got, err := fs.ReadFile(files, name); string(got) != want {
			t.Errorf("%+q: got %q, %v", name, got, err)
		}
	}
	got, err := fs.Glob(files, "*")
	if want := []string{"f", "n\u00e9", "\u00e9t\u00e9"}; !slices.Equal(got, want) {
		t.Errorf("got %+q, %v, want %+q", got, err, want)
	}
}

func TestTwoFormsOfOneNameStayApart(t *testing.T) {
	files := New(fstest.MapFS{"e\u0301": {Data: []byte("e\u0301")}, "\u00e9": {Data: []byte("\u00e9")}})
	for _, name := range []string{"e\u0301", "\u00e9"} {
		if got, err := fs.ReadFile(files, name); string(got) != name {
			t.Errorf("%+q: got %+q, %v", name, got, err)
		}
	}
}

func TestAMissHasFewNamesNearby(t *testing.T) {
	stored := fstest.MapFS{"ai/Wolf.lua": {}}
	for i := range 10_000 {
		stored[fmt.Sprintf("ai/s%d.lua", i)] = &fstest.MapFile{}
	}
	files := New(stored)
	for name, want := range map[string]string{"ai/wolf.lua": "Wolf.lua", "ai/S5000.LUA/x": "s5000.lua"} {
		_, err := files.Open(name)
		missing, ok := errors.AsType[*MissingError](err)
		if !ok || !errors.Is(err, fs.ErrNotExist) || missing.Dir != "ai" {
			t.Fatalf("%s: got %v", name, err)
		}
		if near := missing.Nearby(); len(near) > 1536 || !slices.Contains(near, want) {
			t.Errorf("%s: got %d names, want a few with %s", name, len(near), want)
		}
	}
}
