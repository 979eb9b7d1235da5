package profile

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/tnxrun/tnx/framework/state"
)

func fixture(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/v1/game.json")
	must(t, err)
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}

func TestVersion1IsReadAndWrittenExactly(t *testing.T) {
	p, err := decode(fixture(t))
	must(t, err)
	times := p.table.Get(state.String("times")).Table()
	if times.Get(state.Number(3)).Number() != 41.5 || times.Get(state.String("3")).Text() != "a string key" ||
		p.table.Get(state.String("[odd]")).Kind() != state.KindTable {
		t.Error("keys were misread")
	}
	var written bytes.Buffer
	must(t, encode(&written, *p))
	if !bytes.Equal(written.Bytes(), fixture(t)) {
		t.Errorf("got\n%s", &written)
	}
}

func TestTheLargestProfileCanBeReadBack(t *testing.T) {
	j := new(state.Journal)
	inner := j.NewTable()
	for i := range maxSize/entrySize - maxDepth {
		inner.Set(state.Number(-1.2345678901234567e-100*float64(i+1)), state.Number(-1.2345678901234567e-100))
	}
	for range maxDepth - 1 {
		outer := j.NewTable()
		outer.Set(state.Number(1), inner.Value())
		inner = outer
	}
	p := profile{j.NewTable()}
	must(t, p.set(state.String(""), inner.Value()))
	var written bytes.Buffer
	must(t, encode(&written, p))
	if _, err := decode(written.Bytes()); err != nil || written.Len() > maxFileSize {
		t.Errorf("%d bytes: %v", written.Len(), err)
	}
	if err := p.set(state.String("x"), state.Bool(true)); err == nil || !strings.Contains(err.Error(), "cannot exceed") {
		t.Errorf("one more entry gave %v", err)
	}
	must(t, p.set(state.String(""), state.Value{}))
	if p.table.Size() != 0 {
		t.Error("the emptied profile still has a size")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(fixture(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := decode(data)
		if err != nil {
			return
		}
		var written bytes.Buffer
		must(t, encode(&written, *p))
		again, err := decode(written.Bytes())
		must(t, err)
		if !bytes.Equal(p.table.AppendCanonical(nil), again.table.AppendCanonical(nil)) {
			t.Errorf("changed by writing:\n%s", &written)
		}
	})
}

func TestACycleFromASavedGameIsRefused(t *testing.T) {
	p := profile{new(state.Journal).NewTable()}
	p.table.Set(best, p.table.Value())
	_, getting := p.get(best, new(state.Journal))
	for _, err := range []error{getting, encode(new(bytes.Buffer), p)} {
		if err == nil || !strings.Contains(err.Error(), "contains itself") {
			t.Errorf("got %v", err)
		}
	}
}
