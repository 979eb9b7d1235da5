package fontfile

import (
	"bytes"
	"fmt"
	"math/bits"

	ot "github.com/go-text/typesetting/font/opentype"
)

// maxLayoutBytes bounds the tables for shaping, with each shared part counted at each use.
const maxLayoutBytes = 32 << 20

// emptyCmap maps no character, in format 12.
const emptyCmap = "\x00\x00\x00\x01\x00\x03\x00\x0a\x00\x00\x00\x0c" + "\x00\x0c\x00\x00\x00\x00\x00\x10\x00\x00\x00\x00\x00\x00\x00\x00"

// shapingTables returns the tables that go-text may see, in the order of their tags, and their size.
func shapingTables(all map[string]table) (tables []ot.Table, size int, err error) {
	var w walker
	for _, tag := range []string{"GDEF", "GPOS", "GSUB", "OS/2", "cmap", "head", "hhea", "hmtx", "kern", "maxp"} {
		data := view(bytes.Clone(all[tag].data))
		switch {
		case tag == "cmap":
			data = view(emptyCmap)
		case len(data) == 0:
			continue
		case tag == "GDEF" && len(data) >= 12:
			// Attachment points, carets and variations are not used.
			clear(data[6:10])
			data[2], data[3] = 0, byte(min(data.u16(2), 2))
			w.definitions(data)
		case (tag == "GPOS" || tag == "GSUB") && len(data) >= 10:
			clear(data[2:4]) // Version 1.0 has no variations.
			w.layout(data, tag == "GPOS")
		case tag == "kern":
			if data.u16(0) != 0 || data.u16(2) == 0 || data.u16(8)>>8 != 0 {
				continue // Like Windows, this reads only a first subtable that lists pairs.
			}
			data[2], data[3] = 0, 1
		}
		size += len(data)
		tables = append(tables, ot.Table{Tag: ot.MustNewTag(tag), Content: data})
	}
	if w.size > maxLayoutBytes {
		return nil, 0, fmt.Errorf("its rules for shaping take more than %d MB", maxLayoutBytes>>20)
	}
	return tables, size + w.size, nil
}

// A walker follows every offset of GDEF, GSUB and GPOS as a parser does, and adds up the sizes of
// what it finds. It stops following once they pass the limit. Each method takes one kind of table, as
// the OpenType specification lays it out.
type walker struct{ size int }

// perTable is charged for any table, however small.
const perTable = 8

// add charges for a table. One that claims more bytes than are left is never parsed.
func (w *walker) add(v view, size int) { w.size += min(size, len(v)) }

// follow visits the table that an offset leads to.
func (w *walker) follow(v view, at int, visit func(view)) {
	w.size += perTable
	if offset := v.u16(at); offset != 0 && w.size <= maxLayoutBytes {
		visit(v.from(offset))
	}
}

// list visits the tables of a count that is followed by so many records, each of which ends with an
// offset. It returns where they end.
func (w *walker) list(v view, at, record int, visit func(view)) int {
	count := v.u16(at)
	for i := 1; i <= count && at+record*i < len(v) && w.size <= maxLayoutBytes; i++ {
		w.size += perTable
		visit(v.from(v.u16(at + record*i))) // A parser may follow even a null offset here.
	}
	return at + 2 + record*count
}

// array charges for a count and its records, and returns where they end.
func (w *walker) array(v view, at, record int) int {
	w.add(v, record*v.u16(at))
	return at + 2 + record*v.u16(at)
}

func (w *walker) coverage(v view) {
	if v.u16(0) == 1 {
		w.array(v, 2, 2)
	} else {
		w.array(v, 2, 6)
	}
}

func (w *walker) classes(v view) {
	if v.u16(0) == 1 {
		w.array(v, 4, 2)
	} else {
		w.array(v, 2, 6)
	}
}

func (w *walker) definitions(v view) {
	w.follow(v, 4, w.classes)
	w.follow(v, 10, w.classes)
	if v.u16(2) >= 2 {
		w.follow(v, 12, func(sets view) {
			for i := 0; i < sets.u16(2) && w.size <= maxLayoutBytes; i++ {
				w.size += perTable
				w.coverage(sets.from(sets.u32(4 + 4*i)))
			}
		})
	}
}

func (w *walker) layout(v view, positions bool) {
	language := func(v view) { w.array(v, 4, 2) }
	w.follow(v, 4, func(scripts view) {
		w.list(scripts, 0, 6, func(script view) {
			w.follow(script, 0, language)
			w.list(script, 2, 6, language)
		})
	})
	w.follow(v, 6, func(features view) { w.list(features, 0, 6, func(feature view) { w.array(feature, 2, 2) }) })
	w.follow(v, 8, func(lookups view) {
		w.list(lookups, 0, 2, func(lookup view) {
			w.list(lookup, 4, 2, func(subtable view) {
				kind := lookup.u16(0)
				if positions && kind == 9 || !positions && kind == 7 { // An extension
					kind, subtable = subtable.u16(2), subtable.from(subtable.u32(4))
				}
				const perSubtable = 128
				w.size += perSubtable
				if positions {
					w.positioning(subtable, kind)
				} else {
					w.substitution(subtable, kind)
				}
			})
		})
	})
}

func (w *walker) substitution(v view, kind int) {
	if kind == 5 || kind == 6 {
		w.context(v, kind == 6)
		return
	}
	w.follow(v, 2, w.coverage)
	switch kind {
	case 1:
		if v.u16(0) == 2 {
			w.array(v, 4, 2)
		}
	case 2, 3:
		w.list(v, 4, 2, func(glyphs view) { w.array(glyphs, 0, 2) })
	case 4:
		w.list(v, 4, 2, func(set view) { w.list(set, 0, 2, func(ligature view) { w.array(ligature, 2, 2) }) })
	case 8:
		w.array(v, w.list(v, w.list(v, 4, 2, w.coverage), 2, w.coverage), 2)
	}
}

func (w *walker) context(v view, chained bool) {
	rule := func(r view) {
		if chained {
			w.array(r, w.array(r, w.array(r, w.array(r, 0, 2), 2)-2, 2), 4)
		} else {
			w.add(r, 2*r.u16(0)+4*r.u16(2))
		}
	}
	switch format, sets := v.u16(0), 4; {
	case format == 3 && chained:
		w.array(v, w.list(v, w.list(v, w.list(v, 2, 2, w.coverage), 2, w.coverage), 2, w.coverage), 4)
	case format == 3:
		for i := 0; i < v.u16(2) && w.size <= maxLayoutBytes; i++ {
			w.follow(v, 6+2*i, w.coverage)
		}
		w.array(v, 4, 4)
	default:
		w.follow(v, 2, w.coverage)
		for ; format == 2 && (sets == 4 || chained && sets < 10); sets += 2 {
			w.follow(v, sets, w.classes)
		}
		w.list(v, sets, 2, func(set view) { w.list(set, 0, 2, rule) })
	}
}

func (w *walker) positioning(v view, kind int) {
	if kind == 7 || kind == 8 {
		w.context(v, kind == 8)
		return
	}
	w.follow(v, 2, w.coverage)
	switch {
	case kind == 1:
		if v.u16(0) == 2 {
			w.values(v, 8, v.u16(6), v.u16(4))
		} else {
			w.values(v, 6, 1, v.u16(4))
		}
	case kind == 2 && v.u16(0) == 1: // The values of pairs are read when they are used.
		w.list(v, 8, 2, func(view) {})
	case kind == 2:
		w.follow(v, 8, w.classes)
		w.follow(v, 10, w.classes)
	case kind == 3:
		for i := 0; i < 2*v.u16(4) && w.size <= maxLayoutBytes; i++ {
			w.follow(v, 6+2*i, w.anchor)
		}
	case kind >= 4 && kind <= 6:
		w.follow(v, 4, w.coverage)
		w.follow(v, 8, func(marks view) { w.list(marks, 0, 4, w.anchor) })
		matrix := func(m view) {
			w.size += 3 * perTable * m.u16(0)
			for i := 0; i < m.u16(0)*v.u16(6) && w.size <= maxLayoutBytes; i++ {
				w.follow(m, 2+2*i, w.anchor)
			}
		}
		if kind == 5 {
			w.follow(v, 10, func(ligatures view) { w.list(ligatures, 0, 2, matrix) })
		} else {
			w.follow(v, 10, matrix)
		}
	}
}

// values takes records whose fields are the bits of a format. The last four are offsets of devices.
func (w *walker) values(v view, at, count, format int) {
	plain, fields := bits.OnesCount(uint(format&0xf)), bits.OnesCount(uint(format))
	w.size += 2 * perTable * count
	for i := 0; i < count && w.size <= maxLayoutBytes; i++ {
		for field := plain; field < fields; field++ {
			w.follow(v, at+2*(i*fields+field), w.device)
		}
	}
}

func (w *walker) anchor(v view) {
	if v.u16(0) == 3 {
		w.follow(v, 6, w.device)
		w.follow(v, 8, w.device)
	}
}

// device takes corrections for a range of sizes.
func (w *walker) device(v view) {
	if v.u16(4) <= 3 {
		w.size += int(uint16(v.u16(2) - v.u16(0)))
	}
}
