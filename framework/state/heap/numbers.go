package heap

import "math"

// Numbers returns as many items from an index on as the buffer has room for, up to the first that is no
// number. They are in the buffer, or in the table itself.
func (t *Table) Numbers(buffer []float64, first int) []float64 {
	if packed := t.Packed(); first >= 1 && first-1 <= len(packed)-len(buffer) {
		return packed[first-1:][:len(buffer)]
	}
	for i := range buffer {
		v := t.Item(first + i)
		if !v.IsNumber() {
			return buffer[:i]
		}
		buffer[i] = v.Float()
	}
	return buffer
}

// Cell returns the number at an index of the list at another, if that is a list of the given length and has no other keys.
func (t *Table) Cell(row, index, length int) (n float64, ok bool) {
	if uint(row-1) >= uint(len(t.items)) || uint(index-1) >= uint(length) {
		return 0, false
	}
	switch list := t.items[row-1].Table(); {
	case list == nil || list.Hashed():
		return 0, false
	case len(list.items) == length:
		return list.items[index-1].Float(), list.items[index-1].IsNumber() && list.Solid()
	case len(list.Packed()) == length:
		return list.rest.packed[index-1], true
	}
	return 0, false
}

// Prefetch reads a little of a rectangle of a list of lists, in so tight a loop that the CPU
// waits for all its cache lines at once. The result only keeps the reads from being dropped.
func (t *Table) Prefetch(left, top, right, bottom int) (sum uint64) {
	const numbersInLine, valuesInLine = 8, 4
	for y := max(top, 1); y <= min(bottom, len(t.items)); y++ {
		row := t.items[y-1].Table()
		if row == nil {
			continue
		}
		for x, packed := max(left, 1), row.Packed(); x <= min(right, len(packed)); x += numbersInLine {
			sum += math.Float64bits(packed[x-1])
		}
		for x := max(left, 1); x <= min(right, len(row.items)); x += valuesInLine {
			sum += row.items[x-1].Payload()
		}
	}
	return sum
}

// NewNumbers returns a list, which may keep the slice. The caller keeps negative zero out.
func (j *Journal) NewNumbers(numbers []float64) *Table {
	if len(numbers) >= leastPacked {
		t := j.NewTable(0)
		t.more().packed = numbers[:len(numbers):len(numbers)]
		return t
	}
	t := j.NewTable(len(numbers))
	for _, n := range numbers {
		t.items = append(t.items, Number(n))
	}
	return t
}

// NewRecords returns a list of tables with the same distinct keys, and takes their values in turn from
// the numbers. Where the keys have slots, the tables are allocated together.
func (j *Journal) NewRecords(keys []string, numbers []float64) *Table {
	n := len(numbers) / len(keys)
	list := j.NewTable(0)
	shape := list.shape
	for _, key := range keys {
		if shape != nil {
			shape = shape.extendByText(key)
		}
	}
	if shape == nil {
		for i := range n {
			record := j.NewTable(0)
			for k, key := range keys {
				record.Set(String(key), Number(numbers[i*len(keys)+k]))
			}
			list.SetItem(i+1, record.Value())
		}
		return list
	}
	records, values := make([]Table, n), make([]Value, len(numbers)+n)
	list.items = values[len(numbers):]
	for i, number := range numbers {
		values[i] = Number(number)
	}
	for i := range records {
		record, end := &records[i], (i+1)*len(keys)
		record.shape, record.slots = shape, values[i*len(keys):end:end]
		list.items[i] = j.Keep(record).Value()
	}
	return list
}

// extendByText is extend for a string, which may be no name.
func (s *Shape) extendByText(text string) *Shape {
	if s.names == nil {
		return nil
	}
	if name := s.names.Find(text); name != nil {
		return s.extend(name)
	}
	return nil
}
