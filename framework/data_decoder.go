package framework

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// A dataDecoder copies data into Go values, and collects what does not fit.
type dataDecoder struct{ faults diag.List }

func (d *dataDecoder) fail(pos diag.Pos, hint, format string, args ...any) {
	const most = 100
	if len(d.faults) < most {
		d.faults = append(d.faults, diag.Errorf(pos, format, args...).WithHint(hint))
	}
}

// standsFor reports whether a field of a struct takes the value of a key.
func standsFor(f reflect.StructField, key string) bool {
	if tag, ok := f.Tag.Lookup("tnx"); ok {
		return f.IsExported() && tag == key
	}
	return f.IsExported() && strings.EqualFold(strings.ReplaceAll(f.Name, "_", ""), strings.ReplaceAll(key, "_", ""))
}

// checkFields finds the fields of structs that no declared one would ever fill.
func (d *dataDecoder) checkFields(t reflect.Type, declared *schema.DataType, table *schema.DataTable) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if declared.Item != nil && (t.Kind() == reflect.Slice || t.Kind() == reflect.Map) {
		d.checkFields(t.Elem(), declared.Item, table)
	}
	if t.Kind() != reflect.Struct || declared.Kind != schema.DataRecord {
		return
	}
	var names []string
	for _, f := range declared.Fields {
		names = append(names, f.Name)
	}
	for f := range t.Fields() {
		if at := slices.IndexFunc(names, func(name string) bool { return standsFor(f, name) }); at >= 0 {
			d.checkFields(f.Type, declared.Fields[at].Type, table)
		} else if name := cmp.Or(f.Tag.Get("tnx"), f.Name); f.IsExported() {
			d.fail(table.Pos, diag.Suggest(name, names), "%s.%s: data table %s declares no field %q", t, f.Name, table, name)
		}
	}
}

func (d *dataDecoder) decode(to reflect.Value, from *schema.Datum, path string) {
	if d.decodeName(to, from) || decodeScalar(to, from.Value) {
		return
	}
	t, isTable := to.Type(), from.Value == nil && !from.List
	switch kind := t.Kind(); {
	case kind == reflect.Interface && t.NumMethod() == 0:
		to.Set(reflect.ValueOf(from.Plain()))
	case kind == reflect.Pointer && t != entityPointer && t != componentPointer:
		to.Set(reflect.New(t.Elem()))
		d.decode(to.Elem(), from, path)
	case kind == reflect.Slice && from.List:
		to.Set(reflect.MakeSlice(t, len(from.Items), len(from.Items)))
		for i, item := range from.Items {
			d.decode(to.Index(i), item, path+"["+strconv.Itoa(i+1)+"]")
		}
	case kind == reflect.Map && t.Key().Kind() == reflect.String && isTable:
		to.Set(reflect.MakeMap(t))
		for _, item := range from.Items {
			value := reflect.New(t.Elem()).Elem()
			d.decode(value, item, path+"."+item.Key)
			to.SetMapIndex(reflect.ValueOf(item.Key).Convert(t.Key()), value)
		}
	case kind == reflect.Struct && isTable:
		for f, value := range to.Fields() {
			if at := slices.IndexFunc(from.Items, func(item *schema.Datum) bool { return standsFor(f, item.Key) }); at >= 0 {
				d.decode(value, from.Items[at], path+"."+from.Items[at].Key)
			}
		}
	default:
		d.fail(from.Pos, "change the value, or the type that the plugin reads it as", "%s does not fit the Go type %s", path, t)
	}
}

var entityPointer, componentPointer = reflect.TypeFor[*schema.Entity](), reflect.TypeFor[*schema.Component]()

// decodeName reports whether the value is a name that is wanted as its definition.
func (d *dataDecoder) decodeName(to reflect.Value, from *schema.Datum) bool {
	var definition any
	var err error
	switch name, isText := from.Value.(string); {
	case isText && to.Type() == entityPointer:
		definition, err = from.Mod.Entity(name)
	case isText && to.Type() == componentPointer:
		definition, err = from.Mod.Component(name)
	default:
		return false
	}
	if err != nil {
		d.fail(from.Pos, diag.From(err).Hint, "%s", diag.From(err).Message)
	}
	to.Set(reflect.ValueOf(definition))
	return true
}

// decodeScalar reports whether the value fits.
func decodeScalar(to reflect.Value, value any) bool {
	number, isNumber := value.(float64)
	whole := isNumber && number == math.Floor(number) && math.Abs(number) <= 1<<53
	switch from := reflect.ValueOf(value); {
	case isNumber && to.CanFloat() && !to.OverflowFloat(number),
		whole && to.CanInt() && !to.OverflowInt(int64(number)),
		whole && to.CanUint() && number >= 0 && !to.OverflowUint(uint64(number)),
		!isNumber && from.Kind() == to.Kind():
		to.Set(from.Convert(to.Type()))
		return true
	}
	return false
}
