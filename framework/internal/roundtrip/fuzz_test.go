package roundtrip_test

import (
	"bytes"
	"io"
	"testing"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/internal/graph"
)

// survive checks that a world which loads can tick, or fail cleanly, and then be saved and loaded again.
func survive(t *testing.T, o framework.Options) {
	o.AcceptLoss, o.Set = true, append(o.Set, "max_renderable_entities=512", "max_cached_entities=1024")
	app, err := tryWorld(t, o)
	if err != nil {
		return
	}
	for range 3 {
		_ = app.Step() // A damaged world may well fail its scripts.
	}
	if app.Tick() < 0 {
		return
	}
	o.Save, o.Replay = saveOf(t, app), nil
	// A script can move what is on offer, so a second load may lose more.
	if again := world(t, o); again.Checksum() != app.Checksum() && len(again.Warnings()) == 0 {
		t.Error("saving and loading it again changed it")
	}
}

// fuzz gives a reader raw files, and then bodies behind a right checksum in each format.
func fuzz(f *testing.F, name string, read func(io.Reader) (framework.Options, error)) {
	var files [][]byte
	for _, version := range versions {
		file := readFile(f, golden(version, name))
		files = append(files, file)
		f.Add(file)
		f.Add(bodyOf(file))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, file := range [][]byte{data, reseal(files[0], data), reseal(files[1], data)} {
			if o, err := read(bytes.NewReader(file)); err != nil {
				requireText(t, err, "x: error: ")
			} else {
				o.Set = []string{"farm.hens=3"}
				survive(t, o)
			}
		}
	})
}

func FuzzSave(f *testing.F) {
	fuzz(f, "farm.sav", func(r io.Reader) (o framework.Options, err error) {
		o.Save, err = framework.ReadSave(r, "x")
		return o, err
	})
}

func FuzzReplay(f *testing.F) {
	fuzz(f, "farm.rep", func(r io.Reader) (o framework.Options, err error) {
		o.Replay, err = framework.ReadReplay(r, "x")
		return o, err
	})
}

func zooSave(t tester) (s format.Save) {
	must(t, s.Decode(bytes.NewReader(readFile(t, golden("v2", "zoo.sav")))))
	return s
}

func surviveState(t *testing.T, s format.Save, state []byte) {
	if _, err := graph.Decode(state); err != nil {
		return
	}
	s.State = state
	file, err := s.Encode()
	must(t, err)
	survive(t, zoo(framework.Options{Save: readSave(t, file)}))
}

// FuzzState changes a few bytes of the state in place, which leaves most of it readable.
func FuzzState(f *testing.F) {
	s := zooSave(f)
	f.Add([]byte{0, 1, 1})
	f.Add([]byte{90, 2, 1, 7, 3, 5, 200, 4, 16})
	f.Fuzz(func(t *testing.T, edits []byte) {
		state := bytes.Clone(s.State)
		for ; len(edits) >= 3; edits = edits[3:] {
			state[int(le.Uint16(edits))%len(state)] ^= edits[2]
		}
		surviveState(t, s, state)
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(zooSave(f).State)
	f.Fuzz(func(t *testing.T, state []byte) {
		if cost := allocated(func() { _, _ = graph.Decode(state) }); cost > 1<<16+200*uint64(len(state)) {
			t.Errorf("%d bytes cost %d", len(state), cost)
		}
	})
}
