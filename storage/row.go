package storage

import "errors"

// ErrRange reports a bool, enum or name cell that stands for nothing.
var ErrRange = errors.New("the value is out of range")

// A Row is one field as one type stores it. It reads and writes any kind as a
// float64, which holds them all exactly; [Field] is the typed form.
type Row struct {
	typ     *Type
	index   int
	name    string
	kind    Kind
	members int
	tier    Tier
	kept    bool // past frames of it are kept
	initial uint32

	slab   *slab // nil for Cold
	offset int   // cells from the start of a slot, or of a Cold struct
	stride int   // cells from one lane to the next

	bank *bank // nil for Cold
	bit  rowSet

	// presence is set for a field of an optional component, and optional for its presence row.
	presence *Row
	optional *optional

	watches *[]*Watch // nil if there are none; a Row is comparable
}

// Kind returns the row's kind, which is never KindSim.
func (r *Row) Kind() Kind { return r.kind }

// Tier returns the tier that the row's component was declared in.
func (r *Row) Tier() Tier { return r.tier }

// High returns the row with the upper 32 bits of a KindEntity field.
func (r *Row) High() *Row { return &r.typ.rows[r.index+1] }

func (r *Row) String() string { return r.name }

// SetDefault sets the value that entities spawned from now on start with.
// The default of a KindEntity field is always no entity.
func (r *Row) SetDefault(v float64) error {
	if r.kind == KindEntity && v != 0 {
		return ErrRange
	}
	cell, err := r.encode(v)
	if err == nil {
		r.initial = cell
	}
	return err
}

// Default returns the cell that entities spawned from now on start with.
func (r *Row) Default() uint32 { return r.initial }

// Check returns the error that storing v would give, whatever the row's tier.
func (r *Row) Check(v float64) error {
	_, err := r.encode(v)
	return err
}

// Round returns what storing v, which passes Check, would leave in the field.
func (r *Row) Round(v float64) float64 {
	if r.kind == KindEntity {
		return v
	}
	cell, _ := r.encode(v)
	return r.kind.Decode(cell)
}

func (r *Row) encode(v float64) (uint32, error) {
	cell, err := r.kind.Encode(v)
	if err == nil && r.kind >= KindBool && (v < 0 || v >= r.limit()) {
		err = ErrRange
	}
	return cell, err
}

// limit bounds the values of a kind that is an index.
func (r *Row) limit() float64 {
	switch r.kind {
	case KindBool:
		return 2
	case KindEnum:
		return float64(r.members)
	case KindName:
		return float64(len(r.typ.store.names.texts))
	}
	return handleLimit
}
