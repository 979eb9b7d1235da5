package heap

// Numbers copies the items from an index on, up to the first that is no number, and returns how many.
func (t *Table) Numbers(to []float64, first int) (n int) {
	if packed := t.Packed(); uint(first-1) < uint(len(packed)) {
		n = copy(to, packed[first-1:])
	}
	for ; n < len(to); n++ {
		v := t.Item(first + n)
		if !v.IsNumber() {
			break
		}
		to[n] = v.Float()
	}
	return n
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
		if shape == nil || j.names == nil || j.names.Find(key) == nil {
			shape = nil
			break
		}
		shape = shape.extend(j.names.Find(key))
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
