package roundtrip_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/internal/format"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

const headerSize, trailerSize = 20, 8

var le = binary.LittleEndian

func bodyOf(file []byte) []byte { return file[headerSize : len(file)-trailerSize] }

// reseal puts a right length and checksum around a body, with another file's magic and version.
func reseal(like, body []byte) []byte {
	file := append(le.AppendUint64(bytes.Clone(like[:12]), uint64(headerSize+len(body)+trailerSize)), body...)
	return le.AppendUint64(file, xxhash.Sum64(file))
}

// withSection replaces the content of a section.
func withSection(file []byte, tag string, content []byte) []byte {
	body, at := bodyOf(file), 0
	for string(body[at:at+4]) != tag {
		at += 8 + int(le.Uint32(body[at+4:]))
	}
	end := at + 8 + int(le.Uint32(body[at+4:]))
	return reseal(file, slices.Concat(le.AppendUint32(bytes.Clone(body[:at+4]), uint32(len(content))), content, body[end:]))
}

func overwrite(file []byte, at int, with ...byte) []byte {
	return slices.Concat(file[:at], with, file[at+len(with):])
}

func TestDamagedFilesAreRefusedCheaply(t *testing.T) {
	for _, version := range versions {
		refuseDamage(t, readFile(t, golden(version, "farm.sav")), readFile(t, golden(version, "farm.rep")))
	}
}

func refuseDamage(t *testing.T, save, replay []byte) {
	for _, kind := range []struct {
		noun        string
		file, other []byte
		read        func(io.Reader) error
	}{
		{"save", save, replay, func(r io.Reader) error { _, err := framework.ReadSave(r, "x"); return err }},
		{"replay", replay, save, func(r io.Reader) error { _, err := framework.ReadReplay(r, "x"); return err }},
	} {
		file := kind.file
		for want, damaged := range map[string][]byte{
			"it is empty":                         nil,
			"it is not a tnx " + kind.noun:        []byte("[mod]"),
			"it is a ":                            kind.other,
			"it was written by a newer release":   overwrite(file, 8, 3),
			"it is oversized: it claims":          overwrite(file, 19, 1),
			"it is oversized: it goes on":         slices.Concat(file, make([]byte, 8<<20)),
			"it is truncated: it has":             overwrite(file, 15, 0x0f),
			"it is corrupted: its checksum":       overwrite(file, 30, ^file[30]),
			"it is corrupted: a section ends":     reseal(file, overwrite(bodyOf(file), 7, 0x7f)),
			"it is corrupted: it has no section":  reseal(file, nil),
			"it is corrupted: it has an unexpect": reseal(file, slices.Concat(bodyOf(file), []byte("MORE\x00\x00\x00\x00"))),
		} {
			for _, r := range []io.Reader{bytes.NewReader(damaged), bytes.NewBuffer(damaged)} {
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				requireText(t, kind.read(r), "x: error: cannot read the "+kind.noun+": "+want)
				runtime.ReadMemStats(&after)
				if after.TotalAlloc-before.TotalAlloc > 1<<20 {
					t.Errorf("%q cost %d bytes", want, after.TotalAlloc-before.TotalAlloc)
				}
			}
		}
		for i := 1; i < len(file); i++ {
			requireText(t, kind.read(bytes.NewReader(file[:i])), "it is truncated")
			requireText(t, kind.read(bytes.NewReader(overwrite(file, i, file[i]^4))), "x: error")
		}
		must(t, kind.read(bytes.NewReader(reseal(file, slices.Concat([]byte("more\x01\x00\x00\x00!"), bodyOf(file))))))
	}
}

func TestInconsistentSavesAreRefused(t *testing.T) {
	fill := func(s *format.Save, kind storage.Kind, v float64) {
		hens := &s.Types[0]
		c := &hens.Columns[slices.IndexFunc(hens.Columns, func(c format.Column) bool { return c.Kind == kind })]
		c.Fill(len(hens.Handles), func(int) float64 { return v })
	}
	for _, c := range []struct {
		want   string
		damage func(*format.Save)
	}{
		{"is used twice", func(s *format.Save) { s.Types[0].Handles[1] = s.Types[0].Handles[0] }},
		{"is used twice", func(s *format.Save) { s.IDs[0].Free = append(s.IDs[0].Free, s.Types[0].Handles[0]+1<<26) }},
		{"cannot have been issued", func(s *format.Save) { s.Types[0].Handles[0] = 1 << 24 }},
		{"cannot have been issued", func(s *format.Save) { s.Types[0].Handles[0] = 0 }},
		{"of type farm:Hen is used twice", func(s *format.Save) { s.Types[1].Name, s.Types[1].Positions[0] = "farm:Hen", s.Types[0].Positions[0] }},
		{"out of range", func(s *format.Save) { s.Types[0].Positions[0] = 1 << 40 }},
		{"positions of type farm:Hen are out of range", func(s *format.Save) { s.Types[0].Positions[len(s.Types[0].Positions)-1] = 1 << 23 }},
		{"tick that is out of range", func(s *format.Save) { s.Tick = math.MaxInt64 }},
		{"no field of its kind can hold", func(s *format.Save) { fill(s, storage.KindBool, 2) }},
		{"no field of its kind can hold", func(s *format.Save) { fill(s, storage.KindName, 99) }},
		{"no field of its kind can hold", func(s *format.Save) {
			fill(s, storage.KindInt, 0x7fc00000) // NaN, once it is read as a float.
			s.Types[0].Columns[slices.IndexFunc(s.Types[0].Columns, func(c format.Column) bool { return c.Kind == storage.KindInt })].Kind = storage.KindFloat
		}},
		{"Bird.Friend of entity", func(s *format.Save) { fill(s, storage.KindEntity, 1<<50) }},
		{"twice", func(s *format.Save) { s.Types[0].Columns[1] = s.Types[0].Columns[0] }},
		{"state is malformed", func(s *format.Save) { s.State = s.State[:len(s.State)-1] }},
		{"not a list of named tables", func(s *format.Save) { s.State[0] |= 1 << 4 }},
	} {
		var s format.Save
		must(t, s.Decode(bytes.NewReader(readFile(t, "testdata/v2/farm.sav"))))
		c.damage(&s)
		file, err := s.Encode()
		must(t, err)
		saved, err := framework.ReadSave(bytes.NewReader(file), "x")
		if err == nil {
			_, err = tryWorld(t, framework.Options{Save: saved, AcceptLoss: true})
		}
		requireText(t, err, "x: error: cannot read the save: it is corrupted", c.want)
	}
}

func TestDamagedStateOfFormat1IsRefused(t *testing.T) {
	file := readFile(t, golden("v1", "farm.sav"))
	for want, table := range map[string]byte{"state is malformed": 9, "not a list of named tables": 0} {
		damaged := withSection(file, "STAT", []byte{5, 1, 2, 0, 5, table, 1, 0})
		_, err := tryWorld(t, framework.Options{Save: readSave(t, damaged)})
		requireText(t, err, "x.sav: error: cannot read the save: it is corrupted", want)
	}
}

func TestDamagedTimersCannotHangATick(t *testing.T) {
	for key, v := range map[string]float64{"start": -1e15, "fired": -1e15, "period": 1e-9, "last": math.NaN()} {
		o := game("", "on_start = function(self) self:every(1 / 128, 'beat') end, beat = function(self) self:after(9, 'beat') end")
		app := world(t, o)
		step(t, app, 2)
		agenda := app.State("scripting.timers", false)
		agenda.Set(state.String(key), state.Number(v))
		agenda.Get(state.String("timers")).Table().Get(state.Number(1)).Table().Set(state.String(key), state.Number(v))
		o.Save = saveOf(t, app)
		step(t, world(t, o), 3)
	}
}
