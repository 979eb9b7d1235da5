// Package args reads the arguments that scripts give to a plugin's function, with the checks
// and the messages of the built-in functions, and makes the vectors that it returns.
package args

import (
	"fmt"
	"math"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// Options reads a table of named arguments. An option that is absent or wrong gives its fallback,
// and the first fault is kept, so a caller reads them all and then checks Err once.
type Options struct {
	table   *state.Table
	example string
	err     *diag.Diagnostic
}

// ReadOptions starts to read v, which must be nil or a table with only the given keys. List no
// key twice. The example is a correct call, which errors show as their hint.
func ReadOptions(v state.Value, example string, keys ...string) *Options {
	// This is small enough to be inlined, which keeps the result on the caller's stack.
	o := &Options{example: example}
	o.open(v, keys)
	return o
}

func (o *Options) open(v state.Value, keys []string) {
	o.table = v.Table()
	if o.table == nil {
		if v.Kind() != state.KindNil {
			o.Fail("the options must be a table, not %s", Describe(v))
		}
		return
	}
	// Counting the keys that are allowed is cheaper than walking the table in order.
	unknown := o.table.Size()
	for i := 0; i < len(keys) && unknown > 0; i++ {
		if o.Get(keys[i]).Kind() != state.KindNil {
			unknown--
		}
	}
	if unknown > 0 {
		o.reportUnknown(keys)
	}
}

// reportUnknown fails for the first key that is not one of keys.
func (o *Options) reportUnknown(keys []string) {
	for key := range o.table.All() {
		if !slices.Contains(keys, key.Text()) {
			o.Fail("there is no option %s", Describe(key))
			if key.Kind() == state.KindString {
				o.err.Hint = diag.Suggest(key.Text(), keys)
			}
			return
		}
	}
}

// Describe returns a value as an error shows it.
func Describe(v state.Value) string {
	switch v.Kind() {
	case state.KindNumber:
		return fmt.Sprint(v.Number())
	case state.KindString:
		return fmt.Sprintf("%.40q", v.Text())
	case state.KindNil:
		return "nil"
	case state.KindEntity:
		return "an entity"
	}
	return "a " + v.Kind().String()
}

// Err returns the first fault, as a *diag.Diagnostic, or nil.
func (o *Options) Err() error {
	if o.err == nil {
		return nil
	}
	return o.err
}

// Fail records a fault, with the example as its hint.
func (o *Options) Fail(format string, args ...any) {
	o.Report(diag.Errorf(diag.Pos{}, format, args...).WithHint("for example: " + o.example))
}

// Report records a fault that has a hint of its own.
func (o *Options) Report(d *diag.Diagnostic) {
	if o.err == nil {
		o.err = d
	}
}

// Get returns an option unchecked, or nil if it is absent.
func (o *Options) Get(key string) state.Value {
	if o.table == nil {
		return state.Value{}
	}
	return o.table.Get(state.String(key))
}

// Require fails for a key that is absent.
func (o *Options) Require(keys ...string) {
	for _, key := range keys {
		if o.Get(key).Kind() == state.KindNil {
			o.Fail("%s is missing", key)
		}
	}
}

// typed returns an option if it is there and of a kind.
func (o *Options) typed(key string, kind state.Kind, wanted string) (state.Value, bool) {
	v := o.Get(key)
	if v.Kind() != kind && v.Kind() != state.KindNil {
		o.Fail("%s must be %s, not %s", key, wanted, Describe(v))
	}
	return v, v.Kind() == kind
}

// Number returns an option that must be from lowest to highest. The highest may be infinite.
func (o *Options) Number(key string, fallback, lowest, highest float64) float64 {
	v, ok := o.typed(key, state.KindNumber, "a number")
	switch n := v.Number(); {
	case !ok:
	case n >= lowest && n <= highest:
		return n
	case math.IsInf(highest, 1):
		o.Fail("%s must be %v or more, not %v", key, lowest, n)
	default:
		o.Fail("%s must be from %.10g to %.10g, not %v", key, lowest, highest, n)
	}
	return fallback
}

// Whole is Number for an option that has no fraction.
func (o *Options) Whole(key string, fallback, lowest, highest float64) float64 {
	n := o.Number(key, fallback, lowest, highest)
	if n != math.Floor(n) {
		o.Fail("%s must be a whole number, not %v", key, n)
	}
	return n
}

// Coordinate returns an option that must be Finite, or 0 if it is absent.
func (o *Options) Coordinate(key string) float64 {
	if v := o.Get(key); v.Kind() != state.KindNil {
		return o.Finite(key, v)
	}
	return 0
}

// Finite returns a value, such as a positional argument, that must be a number within float32's
// range. The name is for the error.
func (o *Options) Finite(name string, v state.Value) float64 {
	if isFinite(v) {
		return v.Number()
	}
	o.Fail("%s must be a finite number, not %s", name, Describe(v))
	return 0
}

func isFinite(v state.Value) bool {
	return v.Kind() == state.KindNumber && math.Abs(v.Number()) <= math.MaxFloat32
}

// Bool returns an option that is true or false.
func (o *Options) Bool(key string, fallback bool) bool {
	if v, ok := o.typed(key, state.KindBool, "true or false"); ok {
		return v.Bool()
	}
	return fallback
}

// Entity returns an option that is an entity, or 0 if it is absent.
func (o *Options) Entity(key string) storage.Handle {
	v, _ := o.typed(key, state.KindEntity, "an entity")
	return v.Entity()
}

// Vector returns an option that ReadVector accepts, or zeros if it is absent.
func (o *Options) Vector(key string) (parts [3]float64) {
	v, ok := o.typed(key, state.KindTable, "a table with x, y and z")
	if ok {
		parts, ok = ReadVector(v.Table())
		if !ok {
			o.Fail("%s must have only x, y and z, and they must be finite numbers", key)
		}
	}
	return parts
}
