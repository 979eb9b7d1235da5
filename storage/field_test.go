package storage_test

import (
	"errors"
	"math"
	"testing"

	"github.com/tnxrun/tnx/storage"
)

func TestOneSystemServesEveryWidthAndNumeric(t *testing.T) {
	for _, fixed := range []bool{false, true} {
		s := newStore(t, storage.Config{Fixed: fixed})
		x, err := storage.Bind[float64](s, bodyX)
		must(t, err)
		entities := spawn(t, s, trigger, 29)
		for i, e := range entities {
			must(t, x.Set(e, float64(i)))
		}
		s.Publish()
		const hole = 10
		s.Destroy(entities[hole])

		var masks [4]uint8
		n := 0
		for b := range s.Query([]storage.ComponentID{body}, nil).Batches() {
			values := x.Load(b)
			for i := range values {
				values[i] += 0.1
			}
			must(t, x.Store(b, values))
			masks[n], n = b.Mask(), n+1
		}
		equal(t, "the masks", masks, [4]uint8{0xff, 0xfb, 0xff, 0x1f})
		for i, e := range entities {
			want := float64(float32(float64(i) + 0.1))
			if i == hole {
				want = hole
			} else if fixed {
				want = float64(i) + 6554.0/65536
			}
			equal(t, "the value", x.Get(e), want)
			equal(t, "the previous value", x.Previous(e), float64(i))
		}
	}
}

func TestTypedFields(t *testing.T) {
	roundTrip(t, storage.KindFloat, float32(0.1))
	roundTrip(t, storage.KindFixed, storage.Fixed32(math.MinInt32+1))
	roundTrip(t, storage.KindInt, int32(math.MinInt32))
	roundTrip(t, storage.KindUint, uint32(math.MaxUint32))
	roundTrip(t, storage.KindEnum, uint32(2))
	roundTrip(t, storage.KindName, storage.Name(1))
	roundTrip(t, storage.KindEntity, storage.Handle(1<<45+3))
}

func roundTrip[T storage.Value](t *testing.T, kind storage.Kind, v T) {
	s := newStore(t, storage.Config{})
	s.Intern("one")
	id := storage.FieldID{Component: body, Index: int(kind)}
	_, err := storage.Bind[int32](s, id)
	equal(t, "an int32 fits "+kind.String(), err == nil, kind == storage.KindInt)
	f, err := storage.Bind[T](s, id)
	must(t, err)
	entities := spawn(t, s, crate, 2)
	must(t, f.Set(entities[0], v))
	s.Publish()
	for b := range s.Query(nil, nil).Batches() {
		must(t, f.Store(b.Where(2), [8]T{1: f.Load(b)[0]}))
	}
	equal(t, kind.String(), [2]T{f.Get(entities[0]), f.Get(entities[1])}, [2]T{v, v})
}

func TestAFailedStoreWritesNoLane(t *testing.T) {
	s := newStore(t, storage.Config{})
	x, err := storage.Bind[float64](s, bodyX)
	must(t, err)
	static, err := storage.Bind[float64](s, shapeX)
	must(t, err)
	first := spawn(t, s, crate, 8)[0]
	s.Publish()
	var nan, readOnly error
	for b := range s.Query(nil, nil).Batches() {
		nan, readOnly = x.Store(b, [8]float64{0: 1, 7: math.NaN()}), static.Store(b, [8]float64{1})
	}
	equal(t, "ErrNaN", errors.Is(nan, storage.ErrNaN), true)
	equal(t, "the error", readOnly, storage.ErrStatic)
	equal(t, "the values", x.Get(first)+static.Get(first), 0)
}
