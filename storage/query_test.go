package storage_test

import (
	"slices"
	"testing"

	"github.com/tnxrun/tnx/storage"
)

func TestQueriesOverAThousandComponents(t *testing.T) {
	type ids = []storage.ComponentID
	s := newStore(t, storage.Config{
		Components: make([]storage.ComponentSpec, 1000),
		Types:      []storage.TypeSpec{{Components: ids{0, 999}}, {Components: ids{63, 64, 999}}, {Components: ids{64}}},
	})
	for _, c := range []struct {
		with, without ids
		want          []int
	}{
		{nil, nil, []int{0, 1, 2}},
		{ids{999}, nil, []int{0, 1}},
		{nil, ids{999}, []int{2}},
		{ids{999, 64}, nil, []int{1}},
		{ids{64}, ids{63}, []int{2}},
		{ids{999 - 64}, nil, nil},
	} {
		var got []int
		for _, typ := range s.Query(c.with, c.without).Types() {
			got = append(got, typ.Index())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("with %v, without %v: types %v, want %v", c.with, c.without, got, c.want)
		}
	}
	equal(t, "an equal query", s.Query(ids{64, 999}, nil), s.Query(ids{999, 64}, nil))
}

func BenchmarkCursor(b *testing.B) {
	s := newStore(b, storage.Config{Types: []storage.TypeSpec{{}}})
	entities := spawn(b, s, 0, 10_000)
	s.Publish()
	for b.Loop() {
		cursor := storage.NewCursor(s.Types())
		for more := true; more; {
			_, more = cursor.Next()
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(entities)), "ns/entity")
}
